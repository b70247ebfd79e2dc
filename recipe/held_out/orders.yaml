description: A purchase order, quote or bill.
properties:
  order_number: {type: [string, "null"]}
  supplier: {type: string, description: The company that sells}
  order_date: {type: [string, "null"], format: date}
  lines:
    type: array
    items:
      properties:
        product: {type: string}
        units: {type: [integer, "null"], description: How many}
        unit_cost: {type: [number, "null"]}
        line_total: {type: [number, "null"]}
      required: [product, units, unit_cost, line_total]
  net: {type: [number, "null"], description: Subtotal before VAT and shipping}
  shipping: {type: [number, "null"], description: Delivery or postage}
  vat: {type: [number, "null"], description: Tax amount}
  total: {type: [number, "null"]}
  deposit: {type: [number, "null"], description: Paid in advance}
required: [order_number, supplier, order_date, lines, net, shipping, vat, total, deposit]
---
text: "Harrow Fixings Ltd\nOrder no. HF-2291\n14 March 2025\n\nProduct | Units | Each | Total\nHex bolts M8 | 200 | 0.12 | 24.00\nWashers | 200 | 0.03 | 6.00\nWall plugs 6 mm | 50 | 0.08 | 4.00\n\nSubtotal 34.00\nPostage 4.50\nVAT 20% 7.70\nTotal 46.20"
order_number: HF-2291
supplier: Harrow Fixings Ltd
order_date: "2025-03-14"
lines: [{product: Hex bolts M8, units: 200, unit_cost: 0.12, line_total: 24}, {product: Washers, units: 200, unit_cost: 0.03, line_total: 6}, {product: Wall plugs 6 mm, units: 50, unit_cost: 0.08, line_total: 4}]
net: 34
shipping: 4.5
vat: 7.7
total: 46.2
---
text: "PANADERIA EL SOL\n2 Pan de molde 3,80\n1 Tarta de queso 14,50\n6 Magdalenas 4,20\nIVA 10% 2,25\nTOTAL 24,75\nEFECTIVO 30,00\nCAMBIO 5,25"
supplier: PANADERIA EL SOL
lines: [{product: Pan de molde, units: 2, line_total: 3.8}, {product: Tarta de queso, units: 1, line_total: 14.5}, {product: Magdalenas, units: 6, line_total: 4.2}]
vat: 2.25
total: 24.75
---
text: "Ferreteria Los Andes\nMARTILLO 16 OZ\n1 x 8.990 8.990\nCLAVOS 2 PULG\n3 x 1.500 4.500\nLIJA FINA\n4 x 450 1.800\nNET 15.290\nVAT 2.905\nTOTAL 18.195\nCASH 20.000\nCHANGE 1.805"
supplier: Ferreteria Los Andes
lines: [{product: MARTILLO 16 OZ, units: 1, unit_cost: 8990, line_total: 8990}, {product: CLAVOS 2 PULG, units: 3, unit_cost: 1500, line_total: 4500}, {product: LIJA FINA, units: 4, unit_cost: 450, line_total: 1800}]
net: 15290
vat: 2905
total: 18195
---
text: "SEOUL STATIONERY\nGel pen black 2 3,000\nSpiral notebook 1 4,500\nTOTAL 7,500\nCARD 7,500\nItems: 3"
supplier: SEOUL STATIONERY
lines: [{product: Gel pen black, units: 2, line_total: 3000}, {product: Spiral notebook, units: 1, line_total: 4500}]
total: 7500
---
text: "Quote 7713\nFrom: Oakline Joinery\nDate: 2024-11-02\n\nOak shelf, oiled            £180.00\nFitting                      £65.00\n\nNet                         £245.00\nDeposit paid                 £50.00\nTotal                       £245.00\nBalance due                 £195.00"
order_number: "7713"
supplier: Oakline Joinery
order_date: "2024-11-02"
lines: [{product: "Oak shelf, oiled", line_total: 180}, {product: Fitting, line_total: 65}]
net: 245
total: 245
deposit: 50
---
text: "QUAN PHO 24\n1x Pho bo tai @55.000 55.000\n2x Tra da @5.000 10.000\n1x Goi cuon @35.000 35.000\nSub Total 100.000\nVAT 8% 8.000\nTotal 108.000\nCash 200.000\nChange 92.000"
supplier: QUAN PHO 24
lines: [{product: Pho bo tai, units: 1, unit_cost: 55000, line_total: 55000}, {product: Tra da, units: 2, unit_cost: 5000, line_total: 10000}, {product: Goi cuon, units: 1, unit_cost: 35000, line_total: 35000}]
net: 100000
vat: 8000
total: 108000
---
text: "Bürobedarf Krause GmbH\nBestellnummer 40-118\nDatum 21.01.2025\nMenge  Artikel            Preis   Summe\n5      Kopierpapier A4    4,20    21,00\n2      Toner schwarz      59,00   118,00\nZwischensumme                     139,00\nVersand                           5,90\nMwSt. 19 %                        27,53\nGesamt                            172,43"
order_number: 40-118
supplier: Bürobedarf Krause GmbH
order_date: "2025-01-21"
lines: [{product: Kopierpapier A4, units: 5, unit_cost: 4.2, line_total: 21}, {product: Toner schwarz, units: 2, unit_cost: 59, line_total: 118}]
net: 139
shipping: 5.9
vat: 27.53
total: 172.43
---
text: "NOODLE BAR\n1 MISO RAMEN 12,000\nextra egg\nTOTAL\n12,000\nCASH\n20,000\nCHANGE\n8,000"
supplier: NOODLE BAR
lines: [{product: MISO RAMEN, units: 1, line_total: 12000}]
total: 12000
---
text: "Thanks for ordering from Fernhill Seeds! Order #88120 has 3 packets of sweet basil for $7.50 and 2 clay pots for $18.00. Shipping is $4.00, so your total is $29.50."
order_number: "88120"
supplier: Fernhill Seeds
lines: [{product: sweet basil, units: 3, line_total: 7.5}, {product: clay pots, units: 2, line_total: 18}]
shipping: 4
total: 29.5
---
text: "KIOSK 9\nWATER 500ML 1.20\nCRISPS 0.95\nCRISPS 0.95\nNEWSPAPER 2.50\nT0TAL 5.60\nVISA 5.60\nTHANK YOU"
supplier: KIOSK 9
lines: [{product: WATER 500ML, line_total: 1.2}, {product: CRISPS, line_total: 0.95}, {product: CRISPS, line_total: 0.95}, {product: NEWSPAPER, line_total: 2.5}]
total: 5.6
---
text: "Mini Market Luna\nRice 5kg\n1 32,000 32,000\nCooking oil\n2 9,500 19,000\nSUBTOTAL 51,000\nDELIVERY 3,000\nGRAND TOTAL 54,000"
supplier: Mini Market Luna
lines: [{product: Rice 5kg, units: 1, unit_cost: 32000, line_total: 32000}, {product: Cooking oil, units: 2, unit_cost: 9500, line_total: 19000}]
net: 51000
shipping: 3000
total: 54000

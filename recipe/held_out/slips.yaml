description: A till slip, as a scanner read it.
properties:
  goods:
    type: array
    items:
      properties:
        item: {type: string}
        count: {type: [integer, "null"]}
        each: {type: [number, "null"], description: "Price of one, if printed"}
        cost: {type: [number, "null"], description: Price of the whole line}
      required: [item, count, each, cost]
  before_tax: {type: [number, "null"], description: Subtotal}
  tax: {type: [number, "null"]}
  tip: {type: [number, "null"]}
  to_pay: {type: [number, "null"], description: Total}
  tendered: {type: [number, "null"], description: Cash handed over}
  returned: {type: [number, "null"], description: Change given back}
required: [goods, before_tax, tax, tip, to_pay, tendered, returned]
---
{text: "1 FLAT WHITE 3.40\n1 ALM0ND CROISS 2.95\nTOTAL 6.35\nCASH 10.00\nCHANGE 3.65", goods: [{item: FLAT WHITE, count: 1, cost: 3.4}, {item: ALM0ND CROISS, count: 1, cost: 2.95}], to_pay: 6.35, tendered: 10, returned: 3.65}
---
{text: "Pad Thai 12.50\n-no peanuts\nSpring Rolls 6.00\nJasmine Tea 2.50\nSubtota1 21.00\nTax 1.68\nTotal 22.68", goods: [{item: Pad Thai, cost: 12.5}, {item: Spring Rolls, cost: 6}, {item: Jasmine Tea, cost: 2.5}], before_tax: 21, tax: 1.68, to_pay: 22.68}
---
{text: "EMPANADA PINO\n3 x 2.200 6.600\nJUGO NATURAL\n1 x 2.900 2.900\nTOTAL 9.500\nEFECTIVO 10.000\nVUELTO 500", goods: [{item: EMPANADA PINO, count: 3, each: 2200, cost: 6600}, {item: JUGO NATURAL, count: 1, each: 2900, cost: 2900}], to_pay: 9500, tendered: 10000, returned: 500}
---
{text: "PHO BO TAI 2 130,000\nTRA DA 2 10,000\nTong cong 140,000\nTien mat 200,000\nTien thua 60,000", goods: [{item: PHO BO TAI, count: 2, cost: 130000}, {item: TRA DA, count: 2, cost: 10000}], to_pay: 140000, tendered: 200000, returned: 60000}
---
{text: "2 Lager Pint 11.20\nTOTAL 11.20\nVISA 4471 11.20", goods: [{item: Lager Pint, count: 2, cost: 11.2}], to_pay: 11.2}
---
{text: "40112 AA BATTERY 4PK\n2 @ 4.99 9.98\n77310 DUCT TAPE\n1 @ 6.49 6.49\nSUB TTL 16.47\nTAX 7% 1.15\nAMT DUE 17.62\nCASH 20.00\nCHNG 2.38\nITEMS 3", goods: [{item: AA BATTERY 4PK, count: 2, each: 4.99, cost: 9.98}, {item: DUCT TAPE, count: 1, each: 6.49, cost: 6.49}], before_tax: 16.47, tax: 1.15, to_pay: 17.62, tendered: 20, returned: 2.38}
---
{text: "Bibimbap 1 9,000\nKimchi Jjigae 2 16,000\nSoju 1 5,000\nTotal 30,000\nCash 30,000\nChange 0", goods: [{item: Bibimbap, count: 1, cost: 9000}, {item: Kimchi Jjigae, count: 2, cost: 16000}, {item: Soju, count: 1, cost: 5000}], to_pay: 30000, tendered: 30000, returned: 0}
---
{text: "1x Gulyasleves 2.490\n2x Palacsinta 1.980\nOsszesen 4.470\nKeszpenz 5.000\nVisszajaro 530", goods: [{item: Gulyasleves, count: 1, cost: 2490}, {item: Palacsinta, count: 2, cost: 1980}], to_pay: 4470, tendered: 5000, returned: 530}
---
{text: "TABLE 7\n1 CAESAR SALAD 11.00\n** DRESSING ON SIDE\n1 RIBEYE 12OZ 34.00\n** MED RARE\n2 HOUSE RED 18.00\nSUBTOTAL 63.00\nSALES TAX 5.20\nGRATUITY 11.34\nT0TAL 79.54", goods: [{item: CAESAR SALAD, count: 1, cost: 11}, {item: RIBEYE 12OZ, count: 1, cost: 34}, {item: HOUSE RED, count: 2, cost: 18}], before_tax: 63, tax: 5.2, tip: 11.34, to_pay: 79.54}
---
{text: "DAY PASS 7.50\nTotal: 7.50\nCash: 10.00\nChange: 2.50", goods: [{item: DAY PASS, cost: 7.5}], to_pay: 7.5, tendered: 10, returned: 2.5}
---
{text: "Masala Dosa 2 90.00 180.00\nFilter Coffee 3 30.00 90.00\nSub Total 270.00\nGST 5% 13.50\nGrand Total 283.50", goods: [{item: Masala Dosa, count: 2, each: 90, cost: 180}, {item: Filter Coffee, count: 3, each: 30, cost: 90}], before_tax: 270, tax: 13.5, to_pay: 283.5}
---
{text: "BANANAS LOOSE 0.84\nSEMI SKIM MLK 1.45\nWHLMEAL BREAD 1.20\nCHEDDAR 350G 3.10\n4 BALANCE DUE 6.59\nCASH 7.00\nCHANGE DUE 0.41", goods: [{item: BANANAS LOOSE, cost: 0.84}, {item: SEMI SKIM MLK, cost: 1.45}, {item: WHLMEAL BREAD, cost: 1.2}, {item: CHEDDAR 350G, cost: 3.1}], to_pay: 6.59, tendered: 7, returned: 0.41}
---
{text: "3 Arepa Queso 13.500\n1 Limonada 4.000\nSubtotal 17.500\nPropina 1.750\nTotal 19.250", goods: [{item: Arepa Queso, count: 3, cost: 13500}, {item: Limonada, count: 1, cost: 4000}], before_tax: 17500, tip: 1750, to_pay: 19250}
---
{text: "Shoyu Ramen\n1 980\nGyoza 6pc\n2 900\nTOTAL 1,880\n(incl. tax 170)\nCASH 2,000\nCHANGE 120", goods: [{item: Shoyu Ramen, count: 1, cost: 980}, {item: Gyoza 6pc, count: 2, cost: 900}], tax: 170, to_pay: 1880, tendered: 2000, returned: 120}

description: The head of a letter, a card, a ticket or a label.
properties:
  organisation: {type: string, description: Who issued it}
  postal_address: {type: string, description: The issuer's whole address}
  phone: {type: [string, "null"]}
  issued: {type: [string, "null"], description: "The date, as written"}
  amount_due: {type: [number, "null"]}
required: [organisation, postal_address, phone, issued, amount_due]
---
{text: "Fernhill Veterinary Surgery\n14 Orchard Row\nLower Brockton\nShropshire SY7 4PL\nTel 01588 660214\n\n3 February 2025\n\nDear Mrs Pike,\nBiscuit is due for her booster.", organisation: Fernhill Veterinary Surgery, postal_address: "14 Orchard Row Lower Brockton Shropshire SY7 4PL", phone: "01588 660214", issued: "3 February 2025"}
---
{text: "OAKLINE PARKING LLC\nSUITE 210, 88 WEST MERCER AVE,\nBUILDING C,\nDAYTON, OH 45402\nPH: 937-555-0142\nTICKET 004417\nIN 06/11/2024 08:12\nDUE 9.00\nDRIVE SAFELY", organisation: OAKLINE PARKING LLC, postal_address: "SUITE 210, 88 WEST MERCER AVE, BUILDING C, DAYTON, OH 45402", phone: "937-555-0142", issued: "06/11/2024", amount_due: 9.0}
---
{text: "Zahnarztpraxis Dr. Vogt\nLindenallee 7\n04109 Leipzig\nTelefon: 0341 2298810\nRechnung Nr. 5521\nDatum: 12.09.2024\nBetrag: 84,20 EUR", organisation: Zahnarztpraxis Dr. Vogt, postal_address: Lindenallee 7 04109 Leipzig, phone: "0341 2298810", issued: "12.09.2024", amount_due: 84.2}
---
{text: "SUNBIRD LAUNDRY PVT LTD\nCIN U93010KA2011\n#42/1, 2ND FLOOR, 5TH CROSS,\nINDIRANAGAR 1ST STAGE,\nBENGALURU 560038, KARNATAKA.\nGSTIN: 29AAKCS1188Q1Z4\nBILL 7731 18-01-2025\nSHIRTS 4 240.00\nNET PAYABLE 240.00", organisation: SUNBIRD LAUNDRY PVT LTD, postal_address: "#42/1, 2ND FLOOR, 5TH CROSS, INDIRANAGAR 1ST STAGE, BENGALURU 560038, KARNATAKA.", issued: "18-01-2025", amount_due: 240.0}
---
{text: "Marta Oyelaran\nHead of Sales\nGreyfriars Instruments\nUnit 5, Tamar Science Park,\n1 Davy Road, Plymouth,\nPL6 8BX, United Kingdom\n+44 1752 764400\nwww.greyfriars.example", organisation: Greyfriars Instruments, postal_address: "Unit 5, Tamar Science Park, 1 Davy Road, Plymouth, PL6 8BX, United Kingdom", phone: "+44 1752 764400"}
---
{text: "CITY OF MAPLE FALLS WATER DEPT\nP.O. BOX 1190\n301 N. SECOND ST\nMAPLE FALLS WA 98266\nACCOUNT 22-0193-04\nBILL DATE 04/30/25\nPLEASE PAY $61.37", organisation: CITY OF MAPLE FALLS WATER DEPT, postal_address: P.O. BOX 1190 301 N. SECOND ST MAPLE FALLS WA 98266, issued: "04/30/25", amount_due: 61.37}
---
{text: "Librairie du Vieux Port\n27, quai des Belges\n13001 Marseille\nSIRET 41288760300019\nle 5 mars 2025\nÀ payer : 32,50 €", organisation: Librairie du Vieux Port, postal_address: "27, quai des Belges 13001 Marseille", issued: "5 mars 2025", amount_due: 32.5}
---
{text: "*** COPY ***\nKARIBU PHARMACY LTD\n(PIN P051337742K)\nSHOP G12, GROUND FLOOR\nUMOJA PLAZA, NGONG ROAD\n00505 NAIROBI\nTEL: 0722 410988\nCASH SALE\n22/07/2024 14:05\nAMOUNT 1,150.00", organisation: KARIBU PHARMACY LTD, postal_address: "SHOP G12, GROUND FLOOR UMOJA PLAZA, NGONG ROAD 00505 NAIROBI", phone: "0722 410988", issued: "22/07/2024", amount_due: 1150}
---
{text: "Northgate Library\n2 Civic Square, Ballarat VIC 3350\nOverdue notice\nPrinted 11 Nov 2024\nThe Salt Path 2.40\nFines owing 2.40", organisation: Northgate Library, postal_address: "2 Civic Square, Ballarat VIC 3350", issued: "11 Nov 2024", amount_due: 2.4}
---
{text: "HOTEL MIRAMAR\nAV. DEL PUERTO 118, BAJO\nPOL. IND. LA MARINA\n46023 VALENCIA\nCIF B46771203\nTLF. 963 301 877\nFECHA 02/08/2024\nTOTAL 148,00", organisation: HOTEL MIRAMAR, postal_address: "AV. DEL PUERTO 118, BAJO POL. IND. LA MARINA 46023 VALENCIA", phone: "963 301 877", issued: "02/08/2024", amount_due: 148}
---
{text: "Thank you for your patience.\n\nKind regards,\nOwen Tran\nPacific Ledger Co.\nLevel 9, Harbour Tower\n120 Customs Street East\nAuckland 1010\nNew Zealand\nM: 021 555 0199", organisation: Pacific Ledger Co., postal_address: "Level 9, Harbour Tower 120 Customs Street East Auckland 1010 New Zealand", phone: "021 555 0199"}
---
{text: "TIGER KEY & LOCK\nREG 53211908D\nBLK 163 #01-442,\nANG MO KIO AVENUE 4,\nSINGAPORE 560163.\nJOB SHEET\nDATE : 9/3/2025\nDUPLICATE KEY 2 8.00\nTO PAY : 8.00", organisation: "TIGER KEY & LOCK", postal_address: "BLK 163 #01-442, ANG MO KIO AVENUE 4, SINGAPORE 560163.", issued: "9/3/2025", amount_due: 8.0}
---
{text: "Clínica São Bento\nRua das Acácias, 450, sala 3\nJardim Paulista\n01415-000 São Paulo, SP\nFone (11) 3062-7741\nRecibo de consulta", organisation: Clínica São Bento, postal_address: "Rua das Acácias, 450, sala 3 Jardim Paulista 01415-000 São Paulo, SP", phone: "(11) 3062-7741"}
---
{text: "RAPID FUEL 0417\n9120 HIGHWAY 6 SOUTH\nHOUSTON, TX\n77083\nPUMP: 4\n10/14/2024 6:41 PM\nUNLEADED 11.204 G\nFUEL SALE 33.60", organisation: RAPID FUEL 0417, postal_address: "9120 HIGHWAY 6 SOUTH HOUSTON, TX 77083", issued: "10/14/2024", amount_due: 33.6}
---
{text: "مكتبة النور\n١٥ شارع الجمهورية، الدور الثاني\nالمنصورة، الدقهلية\nهاتف: 0502244871\nالتاريخ: 2025/01/06", organisation: مكتبة النور, postal_address: "١٥ شارع الجمهورية، الدور الثاني المنصورة، الدقهلية", phone: "0502244871", issued: "2025/01/06"}
---
{text: "If undelivered, return to\nWren & Thistle Seeds\nThe Old Dairy,\nMill Lane, Kelso,\nTD5 7QE\nOrder 88120\nPosted 17.04.25", organisation: "Wren & Thistle Seeds", postal_address: "The Old Dairy, Mill Lane, Kelso, TD5 7QE", issued: "17.04.25"}
---
{text: "BAYVIEW CINEMA\n3F, LOT 18-20, SEASIDE MALL, ROXAS BLVD\nBRGY. 76, PASAY CITY 1300\nVAT REG TIN: 004-771-902\nSCREEN 2 SEAT F11\nDEC 20, 2024\nPRICE 380.00", organisation: BAYVIEW CINEMA, postal_address: "3F, LOT 18-20, SEASIDE MALL, ROXAS BLVD BRGY. 76, PASAY CITY 1300", issued: "DEC 20, 2024", amount_due: 380.0}
---
{text: "Stadtwerke Arnau GmbH\nKundenservice\nPostfach 12 40\nAm Gaswerk 3\n79312 Arnau\n\nHerrn Uwe Lang\n\n1. Juli 2025\nIhr neuer Abschlag", organisation: Stadtwerke Arnau GmbH, postal_address: Postfach 12 40 Am Gaswerk 3 79312 Arnau, issued: "1. Juli 2025"}

description: A delivery form.
properties:
  full_name: {type: [string, "null"]}
  company: {type: [string, "null"]}
  email: {type: [string, "null"]}
  birth_date: {type: [string, "null"], format: date}
  billing_address: {type: [string, "null"]}
  shipping_address: {type: [string, "null"]}
  weight_kg: {type: [number, "null"]}
  reference: {type: [string, "null"]}
  notes: {type: [string, "null"], description: Instructions for the driver}
required: [full_name, company, email, birth_date, billing_address, shipping_address, weight_kg, reference, notes]
---
{text: "Full name: Ada Brennick\nEmail: ada@example.org\nBilling address: 4 Weir Road, Leeds LS1 4AB\nShipping address: 4 Weir Road, Leeds LS1 4AB\nWeight: 2.5 kg\nReference:\nNotes: Leave it with the neighbour", full_name: Ada Brennick, email: ada@example.org, billing_address: "4 Weir Road, Leeds LS1 4AB", shipping_address: "4 Weir Road, Leeds LS1 4AB", weight_kg: 2.5, notes: Leave it with the neighbour}
---
{text: "DELIVERY REQUEST\nNAME\nLuis Ferrando\nCOMPANY\nCobalt Works Inc.\nDATE OF BIRTH\n23/07/1988\nSHIP TO\n18 Alder Street\nPortland, OR 97205\n\nForm printed 01/15/2025", full_name: Luis Ferrando, company: Cobalt Works Inc., birth_date: "1988-07-23", shipping_address: "18 Alder Street Portland, OR 97205"}
---
{text: "Name: Wen Zhao     Ref: WZ-0042\nCompany: N/A     Weight (kg): 14\nBilling and shipping address: 7 Quay Lane, Cork", full_name: Wen Zhao, reference: WZ-0042, weight_kg: 14, billing_address: "7 Quay Lane, Cork", shipping_address: "7 Quay Lane, Cork"}
---
{text: "Nom : Claire Dumesnil\nSociété : Atelier Vert\nCourriel : claire@example.com\nAdresse de livraison : 12 rue des Lilas, 69003 Lyon\nPoids : 3,2 kg\nCommande du 4 mars 2025", full_name: Claire Dumesnil, company: Atelier Vert, email: claire@example.com, shipping_address: "12 rue des Lilas, 69003 Lyon", weight_kg: 3.2}
---
{text: "Bill to:\nRowan Tate\nPO Box 77,\nHobart TAS 7001\nPhone: 03 5550 1200\n\nShip to:\nUnit 3, 90 Dock Road,\nDevonport TAS 7310\nReferenceNo77104", full_name: Rowan Tate, billing_address: "PO Box 77, Hobart TAS 7001", shipping_address: "Unit 3, 90 Dock Road, Devonport TAS 7310", reference: "77104"}
---
{text: "الاسم: سلمى يوسف\nالشركة: مطابع النور\nالوزن: 6 كجم\nعنوان الشحن: 15 شارع الجامعة، الجيزة", full_name: سلمى يوسف, company: مطابع النور, weight_kg: 6, shipping_address: 15 شارع الجامعة، الجيزة}
---
{text: "Field\tValue\nFull name\tNoor Haddad\nBirth date\t2 Feb 1995\nCompany\t\nEmail\tnoor.h@example.net\nNotes\tRing twice", full_name: Noor Haddad, birth_date: "1995-02-02", email: noor.h@example.net, notes: Ring twice}
---
{text: "Full name: Petra Hallam\nCompany: none\nEmail: n/a\nShipping address: 2 Kiln Yard, Bath\nReference: -\nNotes: N/A", full_name: Petra Hallam, shipping_address: "2 Kiln Yard, Bath"}
---
{text: "Full name: Yusuf Arden\nEmail: not provided\nBilling address: unknown\nWeight: 0.75 kg\nReference: TBD", full_name: Yusuf Arden, weight_kg: 0.75}
---
{text: "Company: Marlow Glass\nBilling address:\n31 Furnace Street\nSheffield S3 8GY\nShipping address:\nUnit 9 Canal Park\nRotherham S60 1DA\nWeight: 12.250 kg\nNotes: none", company: Marlow Glass, billing_address: 31 Furnace Street Sheffield S3 8GY, shipping_address: Unit 9 Canal Park Rotherham S60 1DA, weight_kg: 12.25}

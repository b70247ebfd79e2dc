description: A bill or a notice.
properties:
  issuer: {type: string, description: Who sends it}
  number: {type: [string, "null"], description: The document's number}
  date: {type: string, format: date, description: When it was issued}
  due_date: {type: [string, "null"], format: date, description: When to pay}
required: [issuer, number, date, due_date]
---
{text: "Maison Corvel\nFacture n° 731 du 1er août 2023\nÀ régler avant le 15/09/2023", issuer: Maison Corvel, number: "731", date: "2023-08-01", due_date: "2023-09-15"}
---
{text: "Hurtownia Sokolik\nWystawiono 7 października 2024\nTermin płatności 21.10.2024", issuer: Hurtownia Sokolik, date: "2024-10-07", due_date: "2024-10-21"}
---
{text: "Kaya Matbaa\nBelgeNo5530\nDüzenleme 9 Aralık 2024\nVade 31.12.2024", issuer: Kaya Matbaa, number: "5530", date: "2024-12-09", due_date: "2024-12-31"}
---
{text: "発行元：山手印刷株式会社\n発行日 令和6年5月20日\nお支払期日 2024/06/30", issuer: 山手印刷株式会社, date: "2024-05-20", due_date: "2024-06-30"}
---
{text: "مؤسسة الواحة\nصدرت في 1445/09/10 هـ\nالسداد قبل 2024/04/25", issuer: مؤسسة الواحة, date: "2024-03-20", due_date: "2024-04-25"}
---
{text: "This notice is sent to you by Harbour Inter-\nnational Freight on 4 March 2025, and nothing is due.", issuer: Harbour International Freight, date: "2025-03-04"}
---
{text: "On the 12th day of May, 2021, Tessling Pharma-\nceuticals Inc. issued invoice 9921, payable by 06/30/2021.", issuer: Tessling Pharmaceuticals Inc., number: "9921", date: "2021-05-12", due_date: "2021-06-30"}
---
{text: "From: Pellam Environ-\nmental Services\nBillNumber66102   Date 2025-02-11", issuer: Pellam Environmental Services, number: "66102", date: "2025-02-11"}
---
{text: "Your bill of 2 June 2024 comes from Ashby-\nWren Partners and is to be paid by 16 June 2024.", issuer: Ashby-Wren Partners, date: "2024-06-02", due_date: "2024-06-16"}
---
{text: "Diese Rechnung stellt die Ostwald Gebäude-\nreinigung GmbH am 3. März 2025 aus.\nZahlbar bis 17.03.2025", issuer: Ostwald Gebäudereinigung GmbH, date: "2025-03-03", due_date: "2025-03-17"}
---
{text: "Quill Stationers\nReceiptNo30877 Date14/01/2025", issuer: Quill Stationers, number: "30877", date: "2025-01-14"}
---
{text: "Dunmore Tools\nPay by: 30 April 2025\nInvoice: INV20931\nDate: 2025-04-02", issuer: Dunmore Tools, number: INV20931, date: "2025-04-02", due_date: "2025-04-30"}
---
{text: "开票方：上海远帆贸易有限公司\n单号：4471\n开票日期 2024年11月6日\n付款期限 2024-11-30", issuer: 上海远帆贸易有限公司, number: "4471", date: "2024-11-06", due_date: "2024-11-30"}
---
{text: "ООО Ладога\nСчёт 218 от 19 февраля 2025\nОплатить до 28.02.2025", issuer: ООО Ладога, number: "218", date: "2025-02-19", due_date: "2025-02-28"}

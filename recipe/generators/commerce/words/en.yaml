# Choices are parted by bars. {name} draws on another pool, ~ is a surname, and < and > are slots for values.
invoice: Invoice|INVOICE|INVOICE|Tax Invoice|TAX INVOICE|Sales Invoice|Commercial Invoice|Bill
credit_note: Credit Note|CREDIT NOTE|Credit Memo
quote: Quotation|QUOTE|Estimate
purchase_order: Purchase Order|PURCHASE ORDER
order_confirmation: Order Confirmation|Your order|Order
receipt: RECEIPT|Sales Receipt|CUSTOMER COPY|Cash Bill|TAX INVOICE
number_mark: "#|#|No.|no|_|_|Number"
dated: dated|of|-
number: "No.|Number|Document No.|Doc #"
invoice_number: "Invoice No.|Invoice #|Invoice Number|Invoice number|Inv No|Invoice no|Invoice ID|Inv. #|Bill No.|Invoice Ref|Invoice"
invoice_date: Date|Date|Invoice Date|Invoice date|Date of issue|Issued|Issue Date|Inv. Date|Bill date|Dated|Billing date|Issued on
day: Date|Date|Dated
due_date: Due Date|Due date|Due|Payment due|Pay by|Date due|Due on|Payable by
valid_until: Valid until|Expires|Expiry date|Offer valid to
delivery_date: Delivery date|Delivery|Date of delivery|Deliv. Date
period: Period|Billing period|Service period|For the period
customer_number: "Customer No.|Customer ID|Client #|Cust. No|Customer code|Customer account"
po_number: "PO Number|P.O. #|Order No.|Your order|Purchase Order|PO|Order ID|Customer PO"
other_reference: "Project|Contract No.|Tracking #|Job No.|Delivery note|Cost centre|Route|Batch|Case ID"
original_invoice: Original invoice|Against invoice|Relates to invoice
contact: Sales rep|Prepared by|Account manager|Salesperson|Your contact
currency: Currency|All amounts in
seller: From|Seller|Supplier|Vendor|Sold by|Issued by|Bill From|Remit to|Pay to
supplier: Supplier|Vendor|To
buyer: Bill To|Bill to|BILL TO|Billed to|Customer|Client|Sold To|Invoice to|Buyer|Billing address
tax_id: VAT No.|Tax ID|VAT Reg No|VAT|Tax Id|TIN|Tax Reg. No.|VAT number|GST No
phone: Tel|Phone|Tel.|Ph|T|Telephone
email: Email|E-mail|E
mailbox: info|billing|accounts|sales|hello|office|contact|finance|ar
registration: Company No.|Registered no.|Reg. No|Licence
bank_account: Account No.|Bank account|A/C
bank: ~ Bank|Bank of ~|~ Savings Bank|~ Credit Union|First ~ Bank
page: Page < of >|Page <|</>|Page </>
position: "#|No.|Pos|Line|S.No|Sr."
description: Description|Description|Item|Product|Details|Particulars|Item Description|Product / Service|Name|Activity
sku: "SKU|Code|Item No.|Part #|Art. No|Product code"
quantity: Qty|Qty|Quantity|QTY|Qty.|Units
hours: Hours|Hrs/Qty
unit: Unit|UOM|UM
unit_price: Unit Price|Price|Rate|Unit cost|Each|Price/Unit|Unit price|U/Price
amount: Amount|Amount|Total|Line Total|Ext. Price|Value|Total price|Amt
tax_rate: VAT|VAT %|Tax %|Tax rate
tax_column: Tax Amt|VAT amount
carried: Carried forward|Balance c/f|Running total
section_total: Section total|Group total
subtotal: Subtotal|Subtotal|Sub Total|Sub-total|SUBTOTAL|Items total
net: Net amount|Total excl. tax|Net total|Total before tax|Taxable amount|Net|Total net
discount: Discount|Discount|Disc.|Less discount|Rebate
shipping: Shipping|Freight|Delivery charge|Shipping & Handling|Postage|Carriage|S&H
service_charge: Service charge|Service|Svc Chg|SVC
tax: VAT|VAT|Tax|Tax|Sales Tax|GST
tax_included: incl. VAT|Includes tax|of which VAT|GST included
tax_total: Total tax|Tax total
total: Total|Total|TOTAL|Grand Total|Total Amount|Total incl. tax|Total payable|Gross total|Total charges|Total Due
amount_paid: Amount paid|Paid|Payments|Payment received|Paid to date|Less payments
amount_due: Balance Due|Amount Due|Balance|Outstanding|Left to pay
payment_terms: Terms|Payment terms|Payment Terms
term: Net <|Net < days|< days|< days net|Within < days|< days from invoice date|2% 5, net <
payment_method: Payment method|Payment by|Mode of payment
method: Bank transfer|Credit card|PayPal|Direct debit|Cheque|ACH|Wire|Visa|Cash
pay_by: Please pay by <.|Payment is due on <.|Kindly transfer the amount no later than <.|The balance will be collected on <.
paid_note: PAID|Paid in full, thank you.|This invoice has been settled.|No payment is required.|Payment received with thanks
unpaid_note: UNPAID|Not yet paid|We have not received your payment.|Awaiting payment|Goods remain ours until paid in full.|If you have already paid, ignore this notice.
intro: We charge you for the following|Thank you for your order. Here is your invoice.|For work done as agreed|Summary of charges
closing: Thank you for your business!|Late payments bear interest of 1.5% per month.|Please quote our number in all correspondence.|E. & O.E.|This is a computer generated document.|Returns accepted within 30 days.|A fee of 25.00 applies to returned payments.|Authorised signatory
regards: Kind regards,|Yours sincerely|For and on behalf of
serial: S/N|Serial no.|Lot|Ticket
item_note: As agreed by phone|Includes 12 months warranty|Delivered separately|See attached report|Price as per framework agreement|Approved by site manager|Back-ordered, ships in 2 weeks|Non-refundable
goods_unit: pcs|ea|each|box|pack|set|kg|m|roll|PC
service_unit: hrs|h|day|month|each|unit
receipt_number: "Receipt No|Receipt #|Trans #|Check #|Bill No|Ticket|Rcpt|TRN"
cashier: Cashier|Server|Served by|Operator
table: Table|Guests|Pax|Tbl
till: Till|Lane|Register|POS|Store
cash: Cash|CASH
card: Card|Credit Card|Debit Card
change: Change|CHANGE|Change due|CG
welcome: Welcome to|WELCOME|Open 7 days|*** DUPLICATE ***
farewell: Thank you, come again|THANK YOU|Keep your receipt for returns|Goods sold are not returnable|You earned 42 points today|Have a nice day!
request: no onions|less ice|well done|to go|sauce on the side
brand: "{stem}{ending}"
stem: Nor|Vel|Ax|Bri|Cor|Del|Ever|Fal|Gran|Hel|Iv|Jun|Kes|Lum|Mar|Nex|Or|Pin|Quan|Riv|Sol|Ter|Ul|Ver|West|Zen|Alt|Blu|Cad|Tri|Sil|Oak|Opt|Ken|Har
ending: tex|ora|ix|on|field|ia|tec|way|line|co|ex|ton|is|ana|max|point|ford|io|era|wood|um|star
firm: "{brand} {sector} {legal}|~ {sector} {legal}|{brand} {legal}|~ & ~ {legal}|{brand} {sector}|~ {sector}|{brand}"
sector: Trading|Supplies|Logistics|Consulting|Engineering|Systems|Digital|Studio|Plumbing & Heating|Electrical|Foods|Medical|Print|Construction|Media|Labs|Industries|Wholesale|Motors|Legal|Interiors|Technologies|Office Solutions
legal: Ltd|Ltd.|LLC|Inc.|Limited|Co.|Corp.|LLP|Pvt. Ltd.|Pty Ltd|PLC|Group|FZE
hotel_firm: Hotel {brand}|The ~ Inn|{brand} Suites|Grand {brand} Resort & Spa
utility_firm: "{brand} Energy {legal}|{brand} Telecom|{brand} Utilities|{brand} Networks {legal}"
software_firm: "{brand}, Inc.|{brand} Cloud {legal}|{brand}.io|{brand} Software {legal}"
groceries_firm: "{brand} Market|~'s|{brand} Mart|~ Food Store|{brand} Express|{brand} Sdn Bhd|{brand}|~ Pharmacy"
dishes_firm: Cafe {brand}|~'s Diner|The {brand} Grill|{brand} Kitchen|{brand} Coffee Co.|~ Bar & Bistro|{brand}
goods: "{thing}|{quality} {thing}|{quality} {thing}|{thing}, {colour}|{quality} {thing} with {part}|{part} for {thing}"
thing: Office chair|Desk lamp|Copy paper|Toner cartridge|USB-C cable|Monitor|Keyboard|Laptop|Router|Hex bolt|Ball bearing|Gate valve|Copper pipe|Safety gloves|LED panel|Circuit breaker|Plywood sheet|Wall paint|Drill bit set|Brake pads|Oil filter|T-shirt|Backpack|Coffee beans|Olive oil|Syringes|Face masks|Shipping carton|Pallet wrap|Whiteboard|Filing cabinet|Headset|SSD|Power supply|Floor tiles|Door handle|Garden hose|Wine glasses|Yoga mat|Notebook|Business cards|Hydraulic pump|Air filter|Cable ties|Area rug|Bookshelf|Running shoes|Label printer|Pressure sensor|Cement|Bath towel|Projector
quality: Heavy-duty|Wireless|Premium|Stainless|Compact|Recycled|Industrial|Ergonomic|Refurbished|Standard|Waterproof|Portable|Pro|Galvanised|Organic|Adjustable|Vintage|Mini
colour: black|white|grey|navy|red|oak|silver|clear|matt green
part: mounting kit|carry case|spare seal|adapter|cover|wall bracket|battery pack|stand
size: "%#mm|%00 ml|A4|M%x%0|%# x %# cm|XL|%.# kg|??-%##|%m|%0W|(%0)|?%00|DN%0|%#\"|256GB|v%.#|%L|12V|%/8|Gen %"
services: "{job}|{job}|{subject} {work}|{subject} {work}|{subject} {work} and {work}"
job: Labour|Call-out fee|Consulting|Project management|Travel expenses|Bookkeeping|Legal advice|Translation|Photography|Copywriting|Window cleaning|Waste disposal|Equipment hire|Monthly retainer|Senior developer|Customs clearance|Catering|Physiotherapy session|Replace kitchen tap|Preparation of annual accounts|Wheel alignment|Dental check-up|Warehouse storage
subject: Website|Logo|Boiler|Network|Database|Roof|Garden|SEO|Payroll|Brand|Mobile app|Fire alarm|HVAC|Server|Contract|Lift|Security|Social media|API|Vehicle|Drainage|Video
work: design|maintenance|repair|installation|audit|review|support|migration|training|inspection|setup|testing|development|planning
scope: phase %|week %#|Q1|Q3|March|October|on site|remote|unit %#|weekend rate|milestone %|ref %###
hotel: Accommodation|Double room|Deluxe King Room|Breakfast|Minibar|Parking|Laundry|Room service|Late check-out|Spa treatment|Airport transfer|Resort fee|Restaurant dinner
utility: Electricity day rate|Electricity night rate|Standing charge|Gas usage|Water supply|Sewerage|Meter rental|Fibre 500 broadband|Mobile plan 20GB|International calls|Roaming data|Line rental|Network charge|SMS bundle
software: "{brand} {plan} plan|{plan} subscription (monthly)|{plan} licence, annual|Additional seats|Storage add-on 100 GB|API requests|Domain renewal|Compute instance m5.large|Priority support|SSL certificate"
plan: Pro|Team|Business|Starter|Enterprise|Plus
groceries: "{food}|{food}|{grade} {food}"
food: Milk|Bananas|Bread|Eggs|Cheddar|Chicken breast|Tomatoes|Pasta|Rice|Orange juice|Yogurt|Butter|Potato chips|Shampoo|Toothpaste|Paper towels|Dish soap|Batteries|Cola|Water|Apples|Ground beef|Salmon fillet|Cereal|Chocolate|Coffee|Tea bags|Onions|Avocado|Peanut butter|Ice cream|Carrier bag|Ibuprofen|Cat food|Spinach|Cookies
grade: Organic|Fresh|Value|Large|GV|Select|Lite|Classic|Family|KS|Org
pack: "%00G|%L|%PK|1#OZ|500ml|%kg|%#CT|1.5L|%LB|330ML"
portion: (L)|(M)|Reg|Lg|Set|1/2|%pcs|0.5l
dishes: "{dish}|{flavour} {dish}|{drink}|{drink}"
dish: Burger|Wrap|Salad|Fried Rice|Noodles|Curry|Pizza|Soup|Sandwich|Tacos|Ramen|Wings|Dumplings|Fries|Omelette|Bento|Biryani|Pie
flavour: Chicken|Beef|Veggie|Spicy|Seafood|Cheese|BBQ|Teriyaki|House|Mushroom|Lamb|Kids
drink: Latte|Iced Tea|Flat White|Espresso|Diet Coke|Lemonade|Draft IPA|House Red|Mineral Water|Mango Lassi|Cappuccino|Milk Tea|Cheesecake|Croissant|Brownie
statement: Account Statement|STATEMENT|Statement of Account|Your statement
statement_period: Statement period|Period|For
statement_date: Statement date|Issued|Printed on
holder: Account holder|Account name|Customer|Name
card_number: Card number|Card No.
branch: Sort code|Branch|Routing no.|Branch code
opening_balance: Opening balance|Beginning Balance|Previous balance|Balance brought forward
closing_balance: Closing balance|Ending Balance|New balance
total_credits: Total credits|Total paid in|Credits
total_debits: Total debits|Total paid out|Debits
minimum_payment: Minimum payment|Min. amount due
credit_limit: Credit limit|Limit
value_date: Value date|Val. Dt
details: Description|Details|Narration|Transaction|Particulars
reference: Ref|Reference|Ref No.
debit: Debit|Paid out|Withdrawals|Money out
credit: Credit|Paid in|Deposits|Money in
signed_amount: Amount
balance: Balance|Running balance
money_in: "Salary <|Transfer from >|DEPOSIT ####|Interest earned|Refund <|ACH CREDIT <|Incoming wire < INV %###|Cash deposit|BGC >"
money_out: "Card payment <|POS #### <|DD <|ATM withdrawal %###|Transfer to >|Monthly fee|Check %###|Standing order rent|Purchase <|Loan repayment ##/##|Bill pay <|Insurance premium"
card_credit: PAYMENT - THANK YOU|Refund|Autopay received|Cashback
payslip: Payslip|PAY STATEMENT|Earnings Statement|Salary Slip
employee: Employee|Employee name|Name
employee_id: "Employee ID|Staff No.|Emp #"
job_title: Job title|Position|Designation
role: Accountant|Warehouse Operative|Senior Engineer|Nurse|Sales Associate|Driver|Office Manager|Data Analyst|Chef de Partie
pay_period: Pay period|Period
pay_date: Pay date|Paid on|Payment date
base_pay: Basic salary|Regular|Base pay|Salary
earning: Overtime|Bonus|Commission|Holiday pay|Housing allowance|Shift premium|Travel allowance
deduction: Income tax|Social Security|Pension|Health insurance|Union dues|Student loan|Medicare|Advance recovery
earnings: Earnings|Payments
deductions: Deductions
gross_pay: Gross pay|Total earnings|Gross
deducted: Total deductions
net_pay: Net pay|NET PAY|Take-home pay
year_to_date: YTD|Year to date
delivery_title: Delivery Note|PACKING SLIP|Dispatch Note
ship_to: Ship To|Deliver to|Consignee
ordered: Ordered|Qty Ord.
delivered: Delivered|Shipped|Qty Shipped
carrier: Carrier|Ship via
haulier: DHL|UPS Ground|FedEx|DPD|Aramex|{brand} Cargo|{brand} Express
tracking: Tracking No.|Waybill|AWB
signature: Signature|Signed
timesheet: Timesheet|TIME SHEET|Record of hours
approver: Approved by|Supervisor
project: Project
task: Task|Activity|Work done
start: Start|From|Start time|Begins
end: End|To|Until
worked: Hours|Hrs
total_hours: Total hours|Total
weekday: Day
schedule: Booking Confirmation|Service Schedule|SCHEDULE|Order Schedule
client: Client|Customer|Booked for
service: Service|Description|Booking
code: Code|ID|Ref
location: Location|Venue
duration: Mins|Length (min)
fee: Rate|Fee|Price|Amount
booked: "{job}|{subject} {work}|Meeting room hire|Guided tour|Airport transfer|Interpreter|Driving lesson|Studio session|Deep clean"
programme: Morning News|Drive Time|Evening Report|The {brand} Show|Late Movie|Sports Tonight|Weekend Breakfast|{brand} Live|Local News at 6
place: Room %##|Hall ?|Main office|Online|Studio %|Site ?|Gate %

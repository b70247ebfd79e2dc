description: A bank or card statement.
properties:
  account_holder: {type: [string, "null"]}
  opening_balance: {type: [number, "null"]}
  transactions:
    type: array
    items:
      properties:
        date: {type: string, description: As printed}
        payee: {type: string, description: Details of the payment}
        amount: {type: number, description: Negative if money goes out}
      required: [date, payee, amount]
  closing_balance: {type: [number, "null"]}
required: [account_holder, opening_balance, transactions, closing_balance]
---
text: "Tern Bank\nAccount holder: Ilse Marrow\nOpening balance 820.10\nDate        Details             Amount    Balance\n02/05/2025  Greenway Grocers    -41.20    778.90\n05/05/2025  Salary              1,900.00  2,678.90\n09/05/2025  City Water          -36.00    2,642.90\nClosing balance 2,642.90"
account_holder: Ilse Marrow
opening_balance: 820.1
transactions: [{date: 02/05/2025, payee: Greenway Grocers, amount: -41.2}, {date: 05/05/2025, payee: Salary, amount: 1900}, {date: 09/05/2025, payee: City Water, amount: -36}]
closing_balance: 2642.9
---
text: "CARD ACTIVITY\n2025-01-03 METRO TICKETS (12.50)\n2025-01-04 REFUND BOOKSHOP 18.00\n2025-01-09 PIZZA CORNER (23.75)\nNew balance 18.25-"
transactions: [{date: "2025-01-03", payee: METRO TICKETS, amount: -12.5}, {date: "2025-01-04", payee: REFUND BOOKSHOP, amount: 18}, {date: "2025-01-09", payee: PIZZA CORNER, amount: -23.75}]
closing_balance: -18.25
---
text: "Statement for\nTomas Reyk\n\nOpening balance: $5,000.00\nThere were no transactions in this period.\nClosing balance: $5,000.00"
account_holder: Tomas Reyk
opening_balance: 5000
closing_balance: 5000

bank_statement:
  about: A bank statement.|Statement of a bank account|Account details and transactions
  fields:
    <<: &statement
      bank_name: {keys: bank institution issuer financial_institution banque banco البنك, about: "Name of the bank|Bank that issued the statement"}
      account_holder: {same: holder_name, chance: 0.7, keys: holder customer_name account_name customer owner kontoinhaber titular, about: "Name of the account holder|Whose account it is"}
      holder_address: {chance: 0.1, keys: customer_address mailing_address, about: "Address of the account holder"}
      period_start: {type: date, printed: from_date, chance: 0.5, keys: start_date statement_start period_from, about: "First day of the statement period|Start of the period"}
      period_end: {type: date, printed: to_date, chance: 0.5, keys: end_date statement_end period_to, about: "Last day of the statement period|End of the period"}
      statement_date: {type: date, chance: 0.2, keys: issue_date issued_on, about: "Date on which the statement was issued"}
      currency: &currency {chance: 0.35, needs_description: true, keys: currency_code ccy, about: "ISO 4217 code|Three-letter currency code"}
      opening_balance: {type: number, chance: 0.7, keys: starting_balance beginning_balance previous_balance anfangssaldo solde_initial, about: "Balance at the start of the period|Opening balance"}
      closing_balance: {type: number, chance: 0.8, keys: ending_balance new_balance final_balance endsaldo saldo_final, about: "Balance at the end of the period|Closing balance"}
      total_credits: {type: number, chance: 0.12, keys: credits_total sum_of_credits, about: "Sum of credits, if stated"}
      total_debits: {type: number, chance: 0.12, keys: debits_total sum_of_debits, about: "Sum of debits, if stated"}
    account_number: {chance: 0.7, keys: account account_no account_id iban_or_account_number, about: "Account number or IBAN|The IBAN or number of the account, as printed"}
    transactions: &transactions
      list: true
      chance: 0.88
      keys: entries movements lines activity bookings operations umsaetze movimientos الحركات
      about: The transactions|Every booking, in order|One entry for each transaction, without balances brought forward
      fields:
        date: &day {type: date, printed: transaction_date, chance: 0.95, keys: txn_date datum fecha, about: "Date of the transaction|Transaction date"}
        description: &details {chance: 1, keys: details narrative text memo particulars libelle concepto, about: "Text of the transaction|Description as printed"}
        amount: {type: number, group: amount, chance: 0.9, needs_description: true, keys: amount value signed_amount betrag montant, about: "Negative for money out, positive for money in|Signed amount: debits are negative|Amount, with a minus for withdrawals"}
        value: {same: size, type: number, group: amount, chance: 0.25, needs_description: true, keys: amount absolute_amount, about: "Amount without its sign|Always positive"}
        type: {chance: 0.25, keys: direction debit_or_credit kind, about: "Whether money left or entered the account", choices: {debit: withdrawal|out|DEBIT, credit: deposit|in|CREDIT}}
        debit: {type: number, chance: 0.12, needs_description: true, keys: withdrawal money_out paid_out, about: "Amount paid out, as a positive number"}
        credit: {type: number, chance: 0.12, keys: deposit money_in paid_in, about: "Amount paid in"}
        balance: {type: number, chance: 0.45, keys: running_balance balance_after saldo, about: "Balance after the transaction, if printed|Running balance"}
        reference: {chance: 0.08, keys: ref reference_number, needs_description: true, about: "Value of the reference column, if there is one"}
card_statement:
  about: A credit card statement.|Monthly statement of a card account
  fields:
    <<: *statement
    card_number: {same: account_number, keys: masked_card_number card card_no, about: "Card number as printed"}
    minimum_payment: {type: number, keys: min_payment minimum_due, about: "Minimum payment due"}
    credit_limit: {type: number, chance: 0.3, keys: limit card_limit, about: "The credit limit"}
    due_date: {type: date, keys: payment_due_date pay_by, about: "When payment is due"}
    transactions:
      <<: *transactions
      fields:
        date: *day
        description: *details
        amount: {type: number, chance: 1, keys: value sum, about: "Amount, negative for payments and refunds|Signed amount as printed"}
payslip:
  about: A payslip.|An employee's pay statement
  fields:
    employer: {chance: 0.7, keys: employer_name company company_name arbeitgeber, about: "Name of the employer"}
    employee: {chance: 0.9, keys: employee_name staff_name salarie الموظف, about: "Name of the employee|Who is paid"}
    employee_id: {chance: 0.4, keys: employee_number staff_no personnel_number, about: "The employee's number"}
    job_title: {chance: 0.3, keys: position role designation, about: "The employee's job title"}
    period_start: {type: date, chance: 0.35, keys: pay_period_start from, about: "First day of the pay period"}
    period_end: {type: date, chance: 0.35, keys: pay_period_end to, about: "Last day of the pay period"}
    pay_date: {type: date, printed: payment_date, keys: paid_on date_paid, about: "Date of payment"}
    earnings: {list: true, chance: 0.5, keys: payments pay_items, about: "Each kind of pay in this period", fields: &entry {
      description: {chance: 1, keys: name label item, about: "Name of the line"},
      amount: {type: number, chance: 1, keys: value current, about: "Amount for this period|Amount, not the year to date"}}}
    deductions: {list: true, keys: withholdings deduction_items, about: "Each deduction|Taxes and other deductions", fields: *entry}
    gross_pay: {type: number, chance: 0.8, keys: gross gross_salary total_earnings brutto, about: "Gross pay of the period, if stated"}
    total_deductions: {same: deducted, type: number, chance: 0.4, keys: deductions_total, about: "Sum of the period's deductions, if stated"}
    net_pay: {type: number, chance: 0.9, keys: net net_salary take_home netto, about: "Net pay|Amount paid out"}
    currency: *currency

# Scale words, three decimals and two-digit years: the answer is the full value.
company_figures:
  about: "News of a company."
  languages: en ar de fr es zh
  weight: 3.5
  fields:
    company: {keys: company_name firm, says: "The company", chance: 0.7}
    revenue: {type: number, keys: turnover sales annual_revenue, says: "Revenue | Revenue as a full number", chance: 0.8}
    amount_raised: {type: number, keys: funding raised, says: "Money raised from investors", chance: 0.8}
    debt: {type: number, keys: borrowings total_debt, says: "What the company owes", chance: 0.8}
  pools:
    text: |
      * {opening} {fact} {fact?} | {opening} {fact} {fact} | {fact} {fact} {opening}
    opening: |
      en News from {firm:company}. | Update on {firm:company}.
      ar أخبار {firm:company}.
      de Neues von {firm:company}.
      fr Du nouveau chez {firm:company}.
      es Novedades de {firm:company}.
      zh {firm:company}公告。
    fact: |
      = on_revenue=yes
      en Revenue reached {large:revenue}. | Turnover was {large:revenue}, against {large} the year before. | Sales came in at {large:revenue}.
      ar بلغت الإيرادات {large:revenue}.
      de Der Umsatz lag bei {large:revenue}.
      fr Chiffre d'affaires : {large:revenue}.
      es Facturó {large:revenue}.
      zh 营业收入{large:revenue}。
      = on_amount_raised=yes
      en It raised {large:amount_raised} from investors. | The round closed at {large:amount_raised}.
      ar جمعت تمويلاً قدره {large:amount_raised}.
      de Investoren gaben {large:amount_raised}.
      fr Levée de fonds : {large:amount_raised}.
      es Captó {large:amount_raised} de inversores.
      zh 完成融资{large:amount_raised}。
      = on_debt=yes
      en It owes {large:debt}. | Debt stands at {large:debt}.
      ar تبلغ الديون {large:debt}.
      de Die Schulden betragen {large:debt}.
      fr La dette atteint {large:debt}.
      es La deuda es de {large:debt}.
      zh 负债{large:debt}。
property_figures:
  about: "A property for sale."
  languages: en ar de fr es zh
  weight: 3
  fields:
    city: {keys: town location, says: "Where the property is", chance: 0.7}
    asking_price: {type: number, keys: price list_price, says: "The asking price", chance: 0.8}
    offer: {type: number, keys: best_offer bid, says: "The offer received", chance: 0.8}
  pools:
    text: |
      * {opening} {fact} {fact?} | {opening} {fact} {fact} | {fact} {fact} {opening}
    opening: |
      en [Plot/Property/Unit/Site] for sale in {town:city}.
      ar عقار للبيع في {town:city}.
      de Objekt in {town:city}.
      fr Bien à vendre à {town:city}.
      es Se vende inmueble en {town:city}.
      zh {town:city}房产出售。
    fact: |
      = on_asking_price=yes
      en Asking {large:asking_price}. | The owner wants {large:asking_price}. | Listed at {large:asking_price}.
      ar السعر المطلوب {large:asking_price}.
      de Kaufpreis {large:asking_price}.
      fr Prix demandé : {large:asking_price}.
      es Piden {large:asking_price}.
      zh 售价{large:asking_price}。
      = on_offer=yes
      en Best offer so far is {large:offer}. | A buyer bid {large:offer}.
      ar أعلى عرض وصل {large:offer}.
      de Höchstes Gebot: {large:offer}.
      fr Meilleure offre : {large:offer}.
      es La mejor oferta es de {large:offer}.
      zh 买家出价{large:offer}。
project_figures:
  about: "A note on a project's money."
  languages: en ar
  weight: 2.5
  fields:
    contact: {keys: owner lead, says: "Who leads the project", chance: 0.7}
    budget: {type: number, keys: approved_budget total_budget, says: "The budget", chance: 0.8}
    spent: {type: number, keys: spend_to_date cost_so_far, says: "Spent so far", chance: 0.8}
    grant: {type: number, keys: grant_amount subsidy, says: "The grant received", chance: 0.8}
  pools:
    text: |
      * {opening} {fact} {fact?} | {opening} {fact} {fact} | {fact} {fact} {opening}
    opening: |
      en {person:contact} leads the [bridge/clinic/rollout/campaign/school] project.
      ar مدير المشروع {person:contact}.
    fact: |
      = on_budget=yes
      en The budget is {large:budget}. | We asked for {large} and got a budget of {large:budget}.
      ar الميزانية {large:budget}.
      = on_spent=yes
      en We've spent {large:spent} so far. | Spend to date: {large:spent}.
      ar تم صرف {large:spent} حتى الآن.
      = on_grant=yes
      en A grant of {large:grant} came through. | The foundation granted us {large:grant}.
      ar حصلنا على منحة قدرها {large:grant}.
card_alert:
  about: "A bank's text message. | A card notification"
  languages: en ar
  weight: 4
  fields:
    amount: {type: number, keys: transaction_amount charged, says: "Amount of the transaction", chance: 0.95}
    currency: {type: text, explain: true, keys: currency_code, says: "ISO code of the currency | Three-letter currency code", chance: 0.5}
    merchant: {keys: payee shop, says: "Where the card was used", chance: 0.7}
    card_last4: {keys: card_ending last_four, says: "Last four digits of the card", chance: 0.5}
    balance: {type: number, keys: available_balance remaining_balance, says: "Balance after the transaction", chance: 0.5}
    date: {type: date, keys: transaction_date, says: "Date of the transaction", chance: 0.4}
  pools:
    text: |
      = places=3
      * {alert} {left?} | {alert} {left} | {alert}\n{left}
      = places=2
      * {alert} {left?}
    alert: |
      en Card {card} used for {c} {sum} at {firm:merchant} on {past:date}. | Purchase of {c} {sum} at {firm:merchant} with card {card}. | Your account was debited {c}{sum} on {past:date}. Card {card}. | POS purchase\nCard: {card}\nAmount: {c} {sum}\nAt: {firm:merchant} | ATM withdrawal {c} {sum}, card {card}, {past:date} {clock}.
      ar تم خصم {sum} {c} من بطاقتك {card} لدى {firm:merchant} بتاريخ {past:date}. | عملية شراء\nبطاقة: {card}\nالمبلغ: {sum} {c}\nلدى: {firm:merchant}
    c: |
      * {sign:sign}
    sign: |
      = currency=KWD; places=3
      * KWD
      ar د.ك
      = currency=BHD; places=3
      * BHD
      ar د.ب
      = currency=OMR; places=3
      * OMR
      ar ر.ع
      = currency=JOD; places=3
      * JOD
      = currency=TND; places=3
      * TND
      = currency=SAR; places=2
      * SAR
      ar ر.س
      = currency=AED; places=2
      * AED
      = currency=USD; places=2
      * USD
    card: |
      en [ending /ending in /XX/****/*]{ending:card_last4}
      ar [المنتهية بـ /****]{ending:card_last4}
    sum: |
      = places==3
      * {mills:amount}
      = places==2
      * {cents:amount}
    rest: |
      = places==3
      * {mills:balance}
      = places==2
      * {cents:balance}
    left: |
      en [Avl bal/Available balance:/Bal./Your balance is] {c} {rest}.
      ar [الرصيد المتاح/الرصيد:] {rest} {c}
signed_alert:
  about: "An account notification."
  languages: en
  weight: 1.2
  fields:
    amount: {type: number, unsigned: true, explain: true, keys: debit_amount charged, says: "Amount debited, as a positive number | Amount without its sign", chance: 0.8}
    signed_amount: {type: number, from: amount, explain: true, keys: net_change, says: "Amount with its sign, negative for a debit", chance: 0.5}
    merchant: {keys: payee shop, says: "Where the card was used", chance: 0.7}
    card_last4: {keys: card_ending last_four, says: "Last four digits of the card", chance: 0.5}
    balance: {type: number, keys: available_balance remaining_balance, says: "Balance after the transaction", chance: 0.5}
    date: {type: date, keys: transaction_date, says: "Date of the transaction", chance: 0.4}
  pools:
    text: |
      * {past:date} {firm:merchant} {debit:amount} {c}. Card *{ending:card_last4}. Balance {mills:balance} {c} | Debit: {c} {debit:amount}\nMerchant: {firm:merchant}\nBalance: {c} {mills:balance} | Card XX{ending:card_last4}: {debit:amount} {c} at {firm:merchant}
    c: |
      * {sign:sign}
    sign: |
      * KWD | BHD | OMR | JOD
holder_record:
  about: "Details of a card's holder. | A membership or licence"
  languages: en ar de fr es
  weight: 4
  fields:
    name: {keys: holder full_name, says: "The holder's name", chance: 0.7}
    date_of_birth: {type: date, keys: dob birth_date born, says: "Date of birth", chance: 0.9}
    expiry_date: {type: date, keys: expires valid_until, says: "When it expires", chance: 0.8}
    issue_date: {type: date, keys: issued issued_on, says: "When it was issued", chance: 0.5}
  pools:
    text: |
      * {opening} {fact} {fact+} | {opening}\n{fact}\n{fact}\n{fact?}
    opening: |
      en [Licence/Permit/Membership/Passport/Pass] of {person:name}, no. {code}.
      ar بطاقة {person:name}.
      de Ausweis von {person:name}.
      fr Carte de {person:name}.
      es Carné de {person:name}.
    fact: |
      = on_date_of_birth=yes
      en [DOB/Born/Date of birth:/b.] {born:date_of_birth}.
      ar تاريخ الميلاد {born:date_of_birth}.
      de [Geb./Geboren am] {born:date_of_birth}.
      fr Naissance : {born:date_of_birth}.
      es Nacimiento: {born:date_of_birth}.
      = on_expiry_date=yes
      en [Exp./Expires/Valid until/Good through] {expiry:expiry_date}.
      ar صالحة حتى {expiry:expiry_date}.
      de Gültig bis {expiry:expiry_date}.
      fr Expire le {expiry:expiry_date}.
      es Caduca el {expiry:expiry_date}.
      = on_issue_date=yes
      en [Issued/Date of issue:] {issued:issue_date}.
      ar تاريخ الإصدار {issued:issue_date}.
      de Ausgestellt am {issued:issue_date}.
      fr Délivrée le {issued:issue_date}.
      es Expedido el {issued:issue_date}.

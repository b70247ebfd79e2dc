# A currency has its signs, its decimals, and roughly how many make a dollar.
currencies:
  USD: ["$ $ $ US$", 2, 1]
  GBP: ["£", 2, 1]
  EUR: ["€", 2, 1]
  INR: ["₹ Rs. Rs", 2, 30]
  SAR: ["ر.س SR", 2, 4]
  AED: ["د.إ", 2, 4]
  EGP: ["ج.م L.E.", 2, 15]
  KWD: ["د.ك KD", 3, 1]
  JOD: ["د.أ JD", 3, 1]
  BHD: ["د.ب BD", 3, 1]
  OMR: ["ر.ع RO", 3, 1]
  TND: ["د.ت DT", 3, 3]
  CHF: ["CHF", 2, 1]
  BRL: ["R$", 2, 4]
  PLN: ["zł", 2, 4]
  TRY: ["₺ TL", 2, 10]
  IDR: ["Rp Rp.", 0, 6000]
  JPY: ["円", 0, 100]
  CNY: ["元 RMB", 2, 6]
  MYR: ["RM", 2, 3]
  CAD: ["CA$", 2, 1]
  AUD: ["A$", 2, 1]
# What is repeated is more likely.
countries:
  US: {currencies: USD USD USD USD USD USD USD USD USD USD USD USD CAD EUR, tax_rates: 6 7 8.25 8.875 7.5 5 9.5 10, tax_ids: "%#-#######"}
  GB: {currencies: GBP GBP GBP GBP GBP GBP GBP GBP EUR EUR USD AUD MYR AED IDR KWD BHD OMR JOD, tax_rates: 20 20 5 10 23, tax_ids: "GB#########|GB ### #### ##|%## #### ##"}
  IN: {currencies: INR, tax_rates: 18 12 5, tax_ids: "%#?????####?1Z#"}
  SA: {currencies: SAR SAR SAR SAR SAR AED AED KWD JOD BHD OMR TND, tax_rates: 15 15 5, tax_ids: "3#############3"}
  EG: {currencies: EGP, tax_rates: 14 14 5, tax_ids: "%##-###-###"}
  DE: {currencies: EUR EUR EUR EUR EUR EUR CHF, tax_rates: 19 19 7 20, tax_ids: "DE#########|DE ### ### ###|ATU########"}
  FR: {currencies: EUR EUR EUR EUR EUR EUR EUR EUR EUR CHF, tax_rates: 20 20 10 5.5, tax_ids: "FR###########|FR ## ### ### ###"}
  ES: {currencies: EUR, tax_rates: 21 21 10 4, tax_ids: "B########|A-########|ESB########"}
  IT: {currencies: EUR, tax_rates: 22 22 10, tax_ids: "IT###########|0##########"}
  NL: {currencies: EUR, tax_rates: 21 21 9, tax_ids: "NL#########B0#"}
  BR: {currencies: BRL, tax_rates: 18 12, tax_ids: "##.###.###/0001-##"}
  PL: {currencies: PLN, tax_rates: 23 8, tax_ids: "%##-###-##-##|PL##########"}
  TR: {currencies: TRY, tax_rates: 20 18 10, tax_ids: "%#########"}
  ID: {currencies: IDR, tax_rates: 11 10, tax_ids: "0#.###.###.#-###.000"}
  JP: {currencies: JPY, tax_rates: 10 8, tax_ids: "T#############"}
  CN: {currencies: CNY, tax_rates: 13 6, tax_ids: "91######MA#?##??#?"}

# Fields are "maker | keys | descriptions | options". prose.py explains the templates.
fields:
  effective_date: date 1998 2024 | agreement_date contract_date date dated date_of_agreement | Date of the agreement; The date on which it was made or takes effect | chance=0.7
  governing_law: word jurisdiction | jurisdiction applicable_law law choice_of_law governing_law_place | State or country whose law governs; Name of the place whose law applies | chance=0.7
  term_length: count 2 2 3 4 5 6 10 12 18 24 36 | term duration term_value duration_number contract_length | How long the agreement lasts, as a number in the unit stated; Number of years or months in the term | chance=0.65
  term_unit: choice years/year months/month days/day | duration_unit term_period_unit | Unit of the term; Whether the duration is in years, months or days | chance=0.6
  notice_days: count 10 14 30 45 60 90 | notice_period_days termination_notice_days days_notice | Days of notice needed to terminate; Notice period in days | chance=0.3
  auto_renews: bool | automatic_renewal renews_automatically auto_renewal | Whether it renews automatically | chance=0.2
  currency: text | currency_code | ISO code of the currency; Currency, such as EUR | chance=0.15 described
clauses:
  en: |
    <Governing Law. |GOVERNING LAW: ||><This Agreement <shall be|is> <governed by|construed in accordance with|governed by and construed under> the laws of {governing_law}<|, without regard to its conflict of laws principles|. Any arbitration shall be held in {~city}>|The <internal|substantive> laws of {governing_law} shall apply, even if a party moves to {~word jurisdiction}>.
    <Termination. |>Either party may <terminate|end this Agreement> <upon|by giving> {notice_days:legal} days<'|> <prior |>written notice.
    <Notices shall be sent to {~address}, with a copy to {~person}, Esq|Any breach must be cured within {~count 5 10 30:legal} days|Records shall be kept for {~count 3 5 7:legal} years after termination|Disputes shall first go to mediation in {~city}>.
    <This Agreement supersedes the letter of intent dated {~date 1995 1997:legal}|No amendment is binding unless in writing and signed by both parties|If any provision is held invalid, the remainder shall continue in full force and effect|Neither party may assign its rights without consent>.
    <It shall renew automatically for successive periods unless cancelled{auto_renews=yes}|There shall be no automatic renewal{auto_renews=no}|Headings are for convenience only|This Agreement may be executed in counterparts>.
  de: |
    Es gilt das Recht von {governing_law}.< Gerichtsstand ist {~city}.|>
    Die Kündigungsfrist beträgt {notice_days} Tage.
    <Änderungen bedürfen der Schriftform|Der Vertrag verlängert sich automatisch{auto_renews=yes}|Unterlagen sind {~int 3 10} Jahre aufzubewahren>.
  fr: |
    Le présent contrat est soumis au droit en vigueur en {governing_law}.< Tout arbitrage aura lieu à {~city}.|>
    Chaque partie peut résilier moyennant un préavis de {notice_days} jours.
    <Fait en deux exemplaires|Il est renouvelable par tacite reconduction{auto_renews=yes}|Les pièces sont conservées {~int 3 10} ans>.
  es: |
    Este contrato se rige por las leyes de {governing_law}.< El arbitraje tendrá lugar en {~city}.|>
    Cualquiera de las partes podrá resolverlo con un preaviso de {notice_days} días.
    <Se firma por duplicado|Se prorrogará automáticamente{auto_renews=yes}|No habrá prórroga automática{auto_renews=no}>.
  ar: |
    يخضع هذا العقد للقوانين المعمول بها في {governing_law}.< ويكون مقر التحكيم في {~city}.|>
    يحق لأي من الطرفين إنهاء العقد بإشعار كتابي مدته {notice_days} يوماً.
    <حرر هذا العقد من نسختين|يتجدد العقد تلقائياً{auto_renews=yes}|لا يتجدد العقد تلقائياً{auto_renews=no}>.
kinds:
  confidentiality:
    about: A non-disclosure agreement.; Key terms of an NDA
    weight: 2
    shared: effective_date governing_law term_length term_unit notice_days
    fields:
      parties: all discloser recipient | party_names contracting_parties between | Names of the parties; The parties, names only | list chance=0.85
      discloser: company | disclosing_party | The party that discloses information | chance=0.2
      recipient: party | receiving_party | The party that receives information | chance=0.2
    text:
      en: |
        <Exhibit 10.{~int 1 30}\n||><NON-DISCLOSURE AGREEMENT|Confidentiality Agreement>\nThis Agreement <is made|is entered into|is effective> <as of {effective_date:legal}|on {effective_date:legal}|as of {effective_date:legal}|this ___ day of ________, 20__|as of the date last signed below> <by and between|between> {discloser:upper}<, a corporation organized under the laws of {~word jurisdiction}|, with offices at {~address}|, on behalf of itself and its affiliates|> (<the "Company"|"Discloser"|“Disclosing Party”>), and {recipient:upper}<, of {~city}|, whose address is {~address}|> (<"Recipient"|the “Receiving Party”>).
        WHEREAS the parties wish to discuss a possible <transaction|business relationship|acquisition of {~company}>, they agree as follows.
        !<Recipient shall hold all Confidential Information in strict confidence and use it only for the Purpose|"Confidential Information" means all non-public technical or financial information, in any form>.
        <Term. |><This Agreement shall <remain in effect for|continue for a period of|expire after>|The term hereof is> {term_length:legal} <years{term_unit=years}|years{term_unit=years}|months{term_unit=months}>< from the date hereof|>.
        <For {~count 6 12 18:legal} months Recipient shall not solicit any employee of the other party|All materials shall be returned within {~count 5 10 30:legal} days of a request>.
      de: |
        Geheimhaltungsvereinbarung< vom {effective_date}|>\nzwischen {discloser}, {~address} (offenlegende Partei) und {recipient} (Empfänger)
        !Der Empfänger behandelt alle Informationen streng vertraulich.
        Die Laufzeit beträgt {term_length} <Jahre{term_unit=years}|Monate{term_unit=months}>.
      ar: |
        اتفاقية عدم إفصاح\nأبرمت هذه الاتفاقية بتاريخ <{effective_date}|{effective_date}|__/__/____> بين {discloser}، ومقرها {~city} (الطرف المفصح) و {recipient} (الطرف المتلقي).
        !يلتزم الطرف المتلقي بالحفاظ على سرية المعلومات.
        مدة الاتفاقية {term_length} <سنوات{term_unit=years}|أشهر{term_unit=months}>.
  lease:
    about: A lease.; Terms of a rental agreement
    weight: 1.5
    shared: effective_date governing_law term_length term_unit notice_days auto_renews currency
    fields:
      parties: all landlord tenant | party_names contracting_parties | Names of the parties; The parties, without their roles | list chance=0.5
      landlord: party | lessor landlord_name vermieter | Name of the landlord; Who lets the property
      tenant: person | lessee tenant_name renter locataire | Name of the tenant; Who rents the property
      premises: address | property_address rented_address | Address of the rented property
      monthly_rent: money 400 6000 | rent rent_per_month rent_amount | Rent per month; Monthly rent
      deposit: money 500 9000 | security_deposit deposit_amount kaution | Security deposit
    text:
      en: |
        <RESIDENTIAL LEASE|Tenancy Agreement|LEASE AGREEMENT>\n<This Lease, made {effective_date:legal}, is|Dated {effective_date:legal}\nThis lease is|This Lease, dated __________, is> between <{landlord:upper} ("Landlord") and {tenant:upper} ("Tenant")|{tenant}, hereinafter the Lessee, and {landlord}, of {~city}, hereinafter the Lessor>.
        !The <premises|property> <let|hereby leased> <is located at {premises}|is {premises}|is described in Schedule A>.
        The <initial |>term <is|shall be> {term_length:legal} <months{term_unit=months}|years{term_unit=years}>.
        Rent <of {monthly_rent} per month is due in advance|is {monthly_rent}, payable monthly>.< A late fee of {~money 20 90} applies after {~int 3 9} days.|>
        A <security |>deposit of {deposit} is payable on signing.
      de: |
        Mietvertrag< vom {effective_date}|>\nZwischen {landlord} (Vermieter) und {tenant} (Mieter) wird Folgendes vereinbart:
        Vermietet wird die Wohnung {premises}.
        Die Mietzeit beträgt {term_length} <Jahre{term_unit=years}|Monate{term_unit=months}>.
        !Die monatliche Miete beträgt {monthly_rent} zuzüglich {~money 50 300} Nebenkosten.
        Der Mieter leistet eine Kaution von {deposit}.
      fr: |
        CONTRAT DE BAIL< du {effective_date}|>\nEntre {landlord}, ci-après le Bailleur, et {tenant}, ci-après le Locataire.
        Le logement est situé {premises}.
        Le bail est conclu pour {term_length} <ans{term_unit=years}|mois{term_unit=months}>.
        !Le loyer mensuel est fixé à {monthly_rent}.
        Le dépôt de garantie s'élève à {deposit}.
      ar: |
        عقد إيجار\n<إنه في يوم {effective_date} |>تم الاتفاق بين كل من:\nالطرف الأول (المؤجر): {landlord}\nالطرف الثاني (المستأجر): {tenant}
        أجر الطرف الأول الشقة الكائنة في {premises}.
        مدة الإيجار {term_length} <سنوات{term_unit=years}|أشهر{term_unit=months}>.
        !الأجرة الشهرية {monthly_rent} تدفع مقدماً.
        دفع المستأجر تأميناً قدره {deposit}.
  employment:
    about: An employment contract.; Terms of employment
    shared: effective_date governing_law term_length term_unit notice_days
    fields:
      parties: all employer employee | party_names contracting_parties | Names of the parties | list chance=0.5
      employer: company | company employer_name | Name of the employer
      employee: person | employee_name worker | Name of the employee
      position: job | job_title role title | The employee's job title
      annual_salary: money 20000 190000 | salary base_salary yearly_pay | Base salary per year
      probation_months: count 2 3 6 | probation_period_months trial_months | Months of probation
    text:
      en: |
        <EMPLOYMENT AGREEMENT|Contract of Employment>\n<THIS AGREEMENT is made on {effective_date:legal}|Agreement dated as of {effective_date:legal}|This Agreement is made on [DATE]> between<:\n(1) {employer:upper}, registered in {~word jurisdiction} (the "Employer"); and\n(2) {employee} (the "Employee")| {employee}, an individual ("Executive"), and {employer} (the "Company")>.
        !The <employee|undersigned> shall serve as {position}<, reporting to {~person}|>.
        The employment is for a fixed term of {term_length:legal} <years{term_unit=years}|months{term_unit=months}>.
        Base salary shall be {annual_salary} per <annum|year><, with a signing bonus of {~money 1000 9000}|>.
        The first {probation_months:legal} months are probationary.
      es: |
        CONTRATO DE TRABAJO\nEn {~city}<, a {effective_date}|>. De una parte, {employer} (la Empresa), y de otra, {employee} (la persona trabajadora).
        !Prestará servicios como {position}.
        La duración será de {term_length} <años{term_unit=years}|meses{term_unit=months}>.
        El salario bruto anual será de {annual_salary}.
        Se fija un periodo de prueba de {probation_months} meses.
      ar: |
        عقد عمل< بتاريخ {effective_date}|>\nبين {employer} (صاحب العمل) ويمثلها {~person}، وبين {employee} (الموظف).
        !يعمل الموظف بوظيفة {position}.
        مدة العقد {term_length} <سنوات{term_unit=years}|أشهر{term_unit=months}>.
        الراتب السنوي {annual_salary}.
        فترة التجربة {probation_months} أشهر.
  services:
    about: A service or licence agreement.; Main terms of a contract
    weight: 1.5
    shared: effective_date governing_law term_length term_unit notice_days auto_renews currency
    fields:
      parties: all provider client | party_names contracting_parties companies | Names of the parties; Who the contract is between | list chance=0.8
      provider: company | supplier vendor provider_name | The party that supplies the service or licence | chance=0.3
      client: company | customer client_name | The party that pays for the service or licence | chance=0.3
      fee: money 2000 400000 | contract_value total_fee price | The total fee
      liability_cap: money 50000 2000000 | maximum_liability limit_of_liability | The limit on liability | chance=0.3
    text:
      en: |
        <MASTER SERVICES AGREEMENT|Consulting Agreement|MAINTENANCE CONTRACT|Software Licence and Support Agreement>\nThis Agreement<, effective {effective_date:legal},| dated {effective_date:legal}| (the "Agreement")|, dated ______ __, 201_,> is between <{provider:upper}, having its principal place of business in {~city} ("Provider"), and {client:upper} ("Client")|{client} ("Customer"), a subsidiary of {~company}, and {provider}, incorporated in {~word jurisdiction} ("Supplier")>.
        !<The services are set out in Exhibit A|The licence granted is non-exclusive and non-transferable|Work shall be performed in a professional manner>.
        <TERM. |>This Agreement <runs for|has an initial term of> <{term_length:legal} <years{term_unit=years}|months{term_unit=months}|days{term_unit=days}>|one (1) year{term_length=1}{term_unit=years}>.
        The total fee is {fee}, payable within {~count 14 30 60:legal} days of invoice.
        Aggregate liability shall not exceed {liability_cap}.
      fr: |
        Contrat de prestation de services< en date du {effective_date}|>\nEntre {client}, dont le siège est à {~city} (le Client), et {provider}, représentée par {~person} (le Prestataire).
        Le contrat est conclu pour une durée de {term_length} <ans{term_unit=years}|mois{term_unit=months}>.
        !Le prix total est de {fee}, payable sous {~count 30 45} jours.
        La responsabilité est plafonnée à {liability_cap}.
  loan:
    about: A loan agreement.; Terms of a loan
    shared: effective_date governing_law term_length term_unit notice_days currency
    fields:
      parties: all lender borrower | party_names contracting_parties | Names of the parties | list chance=0.4
      lender: party | creditor lender_name | Who lends the money
      borrower: party | debtor borrower_name | Who borrows the money
      principal: money 2000 900000 | loan_amount amount principal_amount | The amount lent
      interest_rate: decimal 1 14 | rate interest_percent annual_rate | Yearly interest in percent
    text:
      en: |
        <LOAN AGREEMENT|Promissory Note>\n<Dated {effective_date:legal}\n|Date: ____________\n|{effective_date}\n><FOR VALUE RECEIVED, {borrower:upper} ("Borrower") promises to pay {lender:upper} ("Lender") the principal sum of {principal}|{lender}, of {~city}, agrees to lend {principal} to {borrower}>.
        Interest accrues at {interest_rate}% per annum<, plus {~int 2 5}% on overdue sums|>.
        !<The loan has a term of {term_length:legal} <years{term_unit=years}|months{term_unit=months}>|The loan may be repaid early without penalty>.
      es: |
        Contrato de préstamo< de fecha {effective_date}|>\n{lender} (prestamista) entrega a {borrower} (prestatario) la suma de {principal}.
        El interés anual es del {interest_rate} %.
        !El plazo es de {term_length} <años{term_unit=years}|meses{term_unit=months}>.
  letter:
    about: A formal letter.; Details of a business letter
    letter: true
    shared: ""
    fields:
      sender: person | signed_by author sender_name | Who signed the letter
      organization: company | sender_company sender_organization | The sender's organisation
      recipient: person | addressee to recipient_name | Who the letter is addressed to
      date: date 2015 2022 | letter_date dated | Date of the letter
      reference: code | ref reference_number our_ref | The sender's reference
      amount_due: money 40 9000 | outstanding_amount balance amount_owed | The amount to be paid
      deadline: date 2023 2024 | reply_by respond_by due_date | Date by which to respond
    text:
      en: |
        <{organization}\n{~address}\n|><{date}\n|Date: {date}\n|><Our ref: {reference}\n|Your ref: {~code}\n|><{recipient}\n{~address}\nDear Sir or Madam,|Dear {recipient},|To whom it may concern,>
        !<Thank you for your letter of {~date 2013 2014}|Further to your call with {~person}, we have reviewed your account|We write regarding your contract with {~company}, which we administer>.
        <A balance of {amount_due} remains unpaid|After your payment of {~money 20 300}, you still owe {amount_due}>.
        Please <reply|contact us> <by|no later than> {deadline}.
        !<Yours sincerely|Regards|Yours faithfully>,\n<{sender}\n{~job}|{sender}|Customer Services>
      de: |
        <{organization}\n|><{~city}, {date}\n|><Unser Zeichen: {reference}\n|>Guten Tag {recipient},
        !vielen Dank für Ihr Schreiben vom {~date 2013 2014}.
        Es ist noch ein Betrag von {amount_due} offen.
        Bitte antworten Sie bis zum {deadline}.
        !Mit freundlichen Grüßen\n{sender}
      ar: |
        <{organization}\n|><التاريخ: {date}\n|><الرقم: {reference}\n|>إلى: {recipient}\nتحية طيبة وبعد،
        !إشارة إلى خطابكم المؤرخ {~date 2013 2014}، فقد راجعنا حسابكم.
        نفيدكم بأن المبلغ المستحق هو {amount_due}.
        نرجو الرد في موعد أقصاه {deadline}.
        !وتفضلوا بقبول الاحترام،\n{sender}

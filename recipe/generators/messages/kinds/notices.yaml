# Amounts, durations and reasons that are copied as they are printed.
delay_notice:
  about: "A notice of a delay."
  languages: en ar de fr es
  weight: 2.2
  fields:
    reason: {keys: cause why, says: "The reason given | Why, in a short phrase", chance: 0.85}
    compensation: {keys: compensation_text compensation_amount, says: "The compensation as printed | The compensation with its currency, as written", chance: 0.7}
    delay: {keys: delay_length how_long, says: "How long, as written | The delay as printed", chance: 0.7}
  pools: &notices
    text: |
      * {lead} {fact+} | Ref. {code}. {lead} {fact} {fact?}
    lead: |
      * {opening} {because} {why:reason}. | {opening} {because} {why:reason}. | {opening} {because} {why:reason}. | {opening}.
    because: |
      en [because of/due to/owing to/as a result of]
      ar بسبب
      de wegen
      fr en raison de
      es por
    sum: |
      * {money}
    span: |
      en {few} [days/weeks/hours/working days] | {many} [minutes/days] | [2-3/4-6] weeks | [1.5/36] hours
      ar {few} ساعات | أسبوعان
      de {few} [Tage/Wochen]
      fr {few} [jours/heures]
      es {few} [días/horas]
    opening: |
      en [The shipment/The train/Our opening/The repair/The flight] is delayed
      ar تأخرت الرحلة
      de Die Lieferung verzögert sich
      fr Le départ est retardé
      es El envío se retrasa
    why: |
      en a signal failure | heavy snow | a customs check | staff shortages | a missing part | a power cut | flooding on the route | a strike at the port
      ar سوء الأحوال الجوية | عطل فني | نقص الطاقم
      de eines Streiks | eines Stromausfalls | fehlender Teile
      fr travaux | fortes chutes de neige | problèmes techniques
      es una huelga | una avería | falta de personal
    fact: |
      = on_sum=yes
      en [We will pay compensation of/Compensation:] {sum:compensation}.
      ar التعويض {sum:compensation}.
      de Entschädigung: {sum:compensation}.
      fr Indemnisation : {sum:compensation}.
      es Compensación: {sum:compensation}.
      = on_span=yes
      en [Expect a wait of/The delay is] {span:delay}.
      ar مدة التأخير {span:delay}.
      de Verzögerung: {span:delay}.
      fr Retard : {span:delay}.
      es Retraso: {span:delay}.
suspension_notice:
  about: "A notice that a service is paused."
  languages: en ar
  weight: 2
  fields:
    reason: {keys: cause why, says: "The reason given | Why, in a short phrase", chance: 0.85}
    fee: {keys: fee_text fee_amount, says: "The fee as printed | The fee with its currency, as written", chance: 0.7}
    duration: {keys: duration_length how_long, says: "How long, as written | The duration as printed", chance: 0.7}
  pools:
    <<: *notices
    opening: |
      en [Your membership/The account/The contract/Your cover] is [suspended/on hold/paused]
      ar تم إيقاف الاشتراك
    why: |
      en an unpaid invoice | a move abroad | repeated late payments | a knee injury | suspected fraud | an expired card | building works
      ar عدم السداد | السفر | انتهاء البطاقة
    fact: |
      = on_sum=yes
      en [The fee is/There is a charge of] {sum:fee}.
      ar الرسوم {sum:fee}.
      = on_span=yes
      en [The pause lasts/Duration:] {span:duration}.
      ar مدة الإيقاف {span:duration}.

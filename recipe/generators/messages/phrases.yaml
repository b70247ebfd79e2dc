# What people write to any firm. The notation is that of pools.py and draft.py.
text: |
  * {complaint_message} | {complaint_message} | {complaint_message} | {question_message} | {praise_message}
complaint_message: |
  = sentiment=negative; priority~medium; summary~[{customer_name:The customer}/The customer] [says/reports/complains] that {gist} {ask}.
  * {hello?} {issue} {vent? hurry?? demand? leave?? before?? contact??} {sign?} | {handle} {issue} {vent? demand?? leave?? hurry??} {sour??} | {vent?} {issue} {hurry? demand?? contact? staff??} {sign?} | {hello}\n{issue} {hurry? demand? before?? case? contact??}\n{sign} | {issue} {case?? leave? hurry??}
question_message: |
  = sentiment=neutral; priority~low; summary~[{customer_name:The customer}/The writer] [asks/wants to know] {gist}.
  * {hello?} {question} {hurry?? contact? case??} {sign?} | {handle} {question}
praise_message: |
  = sentiment=positive; priority~low; summary~[{customer_name:The customer}/The writer] is [pleased/happy] that {gist}.
  * {hello??} {praise} {thanks} {sign?} | {handle} {praise} {thanks?} {sweet?}
hello: |
  en Hi, | Hello, | Hey, | Dear Sir or Madam, | Good [morning/afternoon], | Hi {first}, | Hi team, | To whom it may concern: | Dear {first},
  ar السلام عليكم، | مرحباً، | مساء الخير، | لو سمحتم، | أستاذ {first}،
  de Hallo, | Guten Tag, | Sehr geehrte Damen und Herren,
  fr Bonjour, | Madame, Monsieur,
  es Hola, | Buenas tardes,
  it Buongiorno,
  nl Goedemiddag,
  pt Olá,
  pl Dzień dobry,
  tr Merhaba,
  id Halo min,
sign: |
  en [Regards,/Thanks,/Best,/-/Yours,/Sincerely,] {person:customer_name} | - {first:customer_name} | My name is {person:customer_name}. | This is {person:customer_name} btw. | {person:customer_name} (sent from my phone)
  ar [تحياتي،/المرسل:/الاسم:/معكم] {person:customer_name}
  de [Gruß,/MfG] {person:customer_name}
  fr Cordialement, {person:customer_name}
  es [Saludos,/Soy] {person:customer_name}
  * {person:customer_name}
sour: |
  * 😡 | 🙄 | 😤😤 | 👎 | #fail | 🤦
sweet: |
  * 😊 | 🙏 | ❤️ | 👏👏 | 🎉 | 👍
vent: |
  en [Absolutely/Honestly/Just] [ridiculous/unacceptable/shocking]. | I am far from happy. | Great job, really. Slow clap. | Thanks for nothing. | Wow, what a wonderful way to treat people. | This has been anything but smooth. | I expected better. | Not impressed. | [So/Really/Pretty] [fed up/annoyed/disappointed] right now. | Is this a joke?? | I used to love you guys. | Love that for me. | Sort it out. | Can't say I'm pleased. | ugh. | How is this ok? | Brilliant, just what I needed today.
  ar هذا غير مقبول إطلاقاً. | بجد حاجة تقرف. | والله تعبت معاكم. | ما شاء الله على الخدمة، شكراً على لا شيء! | لست راضياً أبداً. | وش هالإهمال؟ | ينفع كده؟
  de Eine Frechheit. | Na super, vielen Dank auch. | Ich bin alles andere als zufrieden.
  fr C'est inadmissible. | Bravo, vraiment... | Je suis loin d'être satisfait.
  es Es una vergüenza. | Gracias por nada. | No estoy nada contento.
  it Sono molto deluso.
  nl Belachelijk.
  pt Um absurdo.
  pl Skandal.
  tr Rezalet.
  id Kecewa banget.
  ja 本当に困っています。
  zh 太失望了。
thanks: |
  en Thank you so much! | No complaints at all. | Couldn't be happier. | Credit where it's due. | Not bad at all! | You made my day. | Keep it up. | I was ready to complain but there's nothing to complain about. | Special thanks to {first:agent_name}. | {person:agent_name} deserves a raise. | Cheers, much appreciated.
  ar شكراً جزيلاً لكم. | يعطيكم العافية. | تسلموا بجد. | شكر خاص للموظف {first:agent_name}. | ما قصرتوا.
  de Vielen Dank! | Da kann man nicht meckern.
  fr Merci beaucoup ! | Rien à redire.
  es ¡Mil gracias! | Ninguna queja.
hurry: |
  = priority=high
  en [Please treat this as urgent./URGENT!!/This can't wait.] | I need [an answer/someone on this] [within the hour/right now/today]. | Need help asap please. | Every hour counts here. | This is not something that can sit until next week.
  ar الموضوع عاجل جداً. | محتاج رد حالاً. | أبغى رد الحين ضروري.
  de Es ist sehr dringend. | Bitte sofort melden!
  fr C'est très urgent.
  es Necesito respuesta ya mismo.
  it È urgente.
  nl Dit heeft spoed.
  pt É urgente!
  pl To pilne.
  tr Çok acil.
  id Tolong segera!
  ja 至急お願いします。
  zh 非常紧急！
  = priority=low
  en No rush. | It's not urgent, whenever you get a moment. | Hardly high priority, next month is fine. | This can wait. | It is no longer urgent, but I'd like an answer some time.
  ar الأمر ليس عاجلاً. | مش مستعجل، على راحتكم.
  de Es eilt nicht.
  fr Rien d'urgent.
  es No corre prisa.
  it Non è urgente.
  nl Het heeft geen haast.
  pt Sem pressa.
demand: |
  = wants_refund=yes; requested_action=refund; ask=and [wants a refund/asks for their money back]
  en I want my money back. | Please refund [me/the {money:amount}]. | I expect {money:amount} back on my card. | Don't offer me a voucher, just return what I paid. | I said a credit would do, but on second thought I want to be reimbursed. | You owe me {money}, sorry, I mean {money:amount}. Pay it back.
  ar أطالب باسترداد المبلغ. | عايز فلوسي ترجع. | رجعوا لي {money:amount}.
  de Ich möchte mein Geld zurück. | Bitte erstatten Sie {money:amount}.
  fr Je demande le remboursement[/ de {money:amount}].
  es Quiero que me devuelvan [el dinero/{money:amount}].
  it Voglio il rimborso di {money:amount}.
  nl Ik wil mijn geld terug.
  pt Quero meus {money:amount} de volta.
  pl Proszę o zwrot {money:amount}.
  tr {money:amount} iade istiyorum.
  id Kembalikan uang saya.
  ja {money:amount}を返金してください。
  zh 请退还{money:amount}。
  = requested_action=callback; ask=and asks for a [call/call back]
  en Can somebody ring me[/ on {tel:phone}]? | I'm not after a refund, I just want a phone call. | Call me back: {tel:phone}.
  ar لا أريد استرداد المبلغ، فقط اتصلوا بي. | ياريت حد يكلمني على {tel:phone}.
  de Keine Erstattung nötig, rufen Sie mich bitte an.
  fr Rappelez-moi au {tel:phone}.
  es No pido un reembolso, solo que me llamen.
  = requested_action=explanation; ask=and wants an explanation
  en Please tell me how this happened. | Forget the refund, I want to know why. | Care to explain?
  ar أريد تفسيراً لما حدث.
  = requested_action=apology; ask=and expects an apology
  en Keep the money, but somebody should say sorry. | An apology is the least I expect.
  ar أنتظر منكم اعتذاراً.
  = requested_action=escalation; ask=and asks for a manager
  en Pass this to a supervisor. | I want to deal with whoever is in charge.
  ar أبغى أكلم المدير.
leave: |
  = threatens_to_leave=yes
  en One more time and I'm gone. | I'm [already looking at/about to move to] a competitor. | Fix it or you lose a customer of {few} years. | If nothing changes I'll go elsewhere. | Next stop: your rivals.
  ar إذا لم تُحل المشكلة سأنتقل لغيركم. | آخر مرة أتعامل معاكم.
  de Sonst wechsle ich zur Konkurrenz.
  fr Sinon j'irai voir ailleurs.
  es Si sigue así me voy a la competencia.
  = threatens_to_leave=no
  en I'm not going to leave over it, but still. | I have no plans to switch. | Not threatening to cancel or anything.
  ar لن أترككم بسبب هذا، لكن انتبهوا.
  de Wechseln will ich deswegen nicht.
before: |
  = contacted_before=yes
  en This is my [second/third/fourth] message about it. | I rang your line ({tel}) twice already. | Wrote to {mail} last week, no reply. | I told {first:agent_name} about this {few} days ago.
  ar تواصلت معكم {few} مرات بلا فائدة. | كلمت الموظف {first:agent_name} قبل كده.
  de Ich schreibe schon zum dritten Mal.
  fr C'est mon troisième message.
  es Ya llamé dos veces al {tel}.
  = contacted_before=no
  en I haven't contacted you about it until now. | First time I'm raising this.
  ar هذه أول مرة أراسلكم فيها.
staff: |
  en Your colleague {person:agent_name} was no help. | {first:agent_name} on your team just shrugged.
  ar الموظف {person:agent_name} لم يساعدني.
case: |
  en [Ref/Case/Ticket/My reference is] {code:reference}. | Case no. {code}, sorry, that's the old one, it's {code:reference}. | (ticket {code:reference}) | I was never given a reference number.
  ar رقم البلاغ {code:reference}. | رقم التذكرة {code}، عفواً الصحيح {code:reference}.
  de Vorgangsnummer {code:reference}.
  fr Dossier n° {code:reference}.
  es Número de caso {code:reference}.
contact: |
  en [I'm on/My number is/Mob] {tel:phone}. | Reply to {mail:email} please. | {mail:email} or {tel:phone} | Don't use {tel} any more, my new number is {tel:phone}. | I no longer read {mail}, write to {mail:email}. | I'm in {town:city}. | Writing from {town:city}, tel {tel:phone}.
  ar رقمي {tel:phone}. | بريدي {mail:email} | رقمي القديم {tel} ملغي، الجديد {tel:phone}. | أنا من {town:city}.
  de Erreichbar unter {tel:phone}. | Antwort bitte an {mail:email}.
  fr Mon numéro : {tel:phone}. | J'habite à {town:city}.
  es Mi correo es {mail:email}.
  * Tel: {tel:phone} | E-mail: {mail:email}

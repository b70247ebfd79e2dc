shop_ticket:
  about: A customer's message to an online shop. | Support ticket | Triage of a customer message
  languages: en ar de fr es it nl pt pl tr id ja zh
  weight: 2.5
  common: sentiment mood priority is_urgent wants_refund threatens_to_leave summary title language language_code message_language customer_name phone email amount currency
  fields:
    problem: {choices: "late_delivery/delayed/Late delivery, damaged/broken/Damaged item, wrong_item/incorrect_product/Wrong item, overcharged/billing_error/Overcharged, defective/not_working/Faulty item", keys: issue issue_type main_problem complaint_type reason problema, says: "The main problem, null if there is no complaint | What went wrong, if anything", chance: 0.5}
    department: {from: problem, choices: "shipping/delivery/logistics, billing/payments/finance, product_quality/quality/product, other/general/other", map: "late_delivery>shipping, wrong_item>shipping, damaged>shipping, overcharged>billing, defective>product_quality", keys: complaint_category complaint_area, says: "Area of the complaint, null if there is none | Which team gets the complaint, if it is one", explain: true}
    order_number: {keys: order_id order order_no order_ref bestellnummer numero_pedido, says: "The order's number | Order ID, if quoted", chance: 0.5}
    product: {keys: item product_name article goods produkt, says: "The product concerned | Item mentioned, as written", chance: 0.45}
  pools:
    item: |
      en kettle | desk lamp | air fryer | monitor | blender | baby monitor | electric toothbrush | printer | coffee grinder | smart watch | hair dryer | soundbar | drill | Kindle | space heater | robot vacuum | keyboard | sewing machine
      ar الخلاط | الجوال | التلفزيون | المكيف | اللابتوب | الميكروويف | الشاحن
      de Wasserkocher | Drucker | Staubsauger | Monitor
      fr mixeur | casque | grille-pain | téléviseur
      es microondas | portátil | ventilador | altavoz
      it frullatore | tostapane | monitor
      nl waterkoker | stofzuiger | printer
      pt liquidificador | celular | ventilador
      pl czajnik | odkurzacz | laptop
      tr süpürge | kulaklık | ütü
      id kipas angin | setrika | blender
      ja 炊飯器 | 掃除機 | イヤホン
      zh 电饭煲 | 耳机 | 台灯
    order: |
      en [Order/order no./Order ID/It's order] {code:order_number}. | Order {code}, no wait, {code:order_number}. | Order {code:order_number}, tracking {code}.
      ar رقم الطلب {code:order_number}.
      de Bestellung {code:order_number}.
      fr Commande {code:order_number}.
      es Pedido {code:order_number}.
      it Ordine {code:order_number}.
      nl Bestelnummer {code:order_number}.
      pt Pedido {code:order_number}.
      pl Zamówienie {code:order_number}.
      tr Sipariş no {code:order_number}.
      id No pesanan {code:order_number}.
      ja 注文番号は{code:order_number}です。
      zh 订单号{code:order_number}。
    issue: |
      * {trouble} {order?}
    trouble: |
      = problem=late_delivery; gist=their {product:order} has not arrived; title=[{product:order} not delivered/Delayed delivery]
      en [Still/It's been {few} days and there's] no sign of my {item:product}. | Tracking has said "out for delivery" since Monday. | Paid for next day shipping, that was {few} days ago. | Is my {item:product} walking here by itself? | It isn't damaged or lost apparently, it's just sitting in your depot for weeks.
      ar طلبت {item:product} من {few} أيام ولم يصل. | الأوردر لسه ما وصلش. | الشحنة متأخرة والمندوب ما يرد.
      de Mein {item:product} ist nach {few} Tagen immer noch nicht da.
      fr Toujours pas reçu mon {item:product}.
      es Llevo {few} días esperando el {item:product}.
      it Il {item:product} non è ancora arrivato.
      nl Mijn {item:product} is nog steeds niet bezorgd.
      pt Meu {item:product} ainda não chegou.
      pl Mój {item:product} wciąż nie dotarł.
      tr Aldığım {item:product} hâlâ gelmedi.
      id Pesanan {item:product} saya belum sampai.
      ja {item:product}がまだ届きません。
      zh 我买的{item:product}还没到。
      = problem=damaged; gist=the {product:item} arrived damaged; title={product:item} [damaged in transit/arrived damaged]
      en The {item:product} wasn't late, but it came in pieces. | Box was crushed and the {item:product} has a big crack down the side. | Your driver threw the parcel over the fence and now it rattles.
      ar وصل {item:product} مكسوراً. | الكرتونة جت متبهدلة و{item:product} مشروخ.
      de Der {item:product} kam pünktlich, aber zerbrochen an.
      fr Le {item:product} est arrivé fissuré.
      es El {item:product} llegó abollado.
      it Il {item:product} è arrivato rotto.
      pt O {item:product} veio quebrado.
      tr Kutudan {item:product} kırık çıktı.
      zh 收到的{item:product}摔碎了。
      = problem=wrong_item; gist=they were sent the wrong item; title=Wrong item received
      en Ordered the {item:product}, opened the box and found socks. | Nothing's broken, it's just not the model I picked. | I chose the {item:product} in black. This one is pink.
      ar طلبت {item:product} وجاني شي ثاني. | استلمت موديلاً غير الذي اخترته.
      de Ich habe ein ganz anderes Modell bekommen.
      fr Ce n'est pas le {item:product} que j'ai commandé.
      es Me mandaron otro modelo.
      nl Ik heb het verkeerde artikel gekregen.
      id Barang yang dikirim salah.
      = problem=overcharged; gist=they were charged too much; title=Overcharged for an order
      en You took {money:amount} from my card twice. | Delivery was fine but I paid more for the {item:product} than the site showed. | There's an extra {money:amount} on my receipt that I never agreed to.
      ar تم خصم {money:amount} مرتين. | اتحاسبت على {item:product} بسعر أعلى من المعلن.
      de Mir wurden {money:amount} doppelt abgebucht.
      fr J'ai été débité deux fois de {money:amount}.
      es Me cobraron {money:amount} de más.
      pl Pobraliście opłatę dwa razy.
      ja 代金が二重に請求されています。
      = problem=defective; gist=the {product:product} does not work; title={product:product} not working
      en My {item:product} died after {few} days. | Not a scratch on it, but the {item:product} won't switch on. | The {item:product} cuts out every couple of minutes.
      ar {item:product} توقف عن العمل بعد أسبوع. | {item:product} شكله سليم بس ما يشتغل.
      de Der {item:product} geht nicht mehr an.
      fr Le {item:product} ne s'allume plus.
      es El {item:product} no enciende.
      it Il {item:product} non si accende.
      pl Nowy {item:product} nie działa.
    question: |
      = gist=whether the {product:item} is in stock; title=Stock enquiry
      en Do you have the {item:product} in stock? | Any of the white {item:product} left?
      ar هل {item:product} متوفر حالياً؟
      de Ist der {item:product} vorrätig?
      fr Le {item:product} est-il en stock ?
      it Il {item:product} è disponibile?
      nl Is de {item:product} op voorraad?
      pl Czy {item:product} jest dostępny?
      id Apakah {item:product} masih ada?
      ja {item:product}の在庫はありますか。
      = gist=how long the warranty lasts; title=Warranty question
      en Nothing wrong with it, just wondering how long the warranty on the {item:product} is. {order?} | How many years of guarantee do you give?
      ar كم مدة الضمان على {item:product}؟
      es ¿Cuánto dura la garantía del {item:product}?
      pt Qual é a garantia do {item:product}?
      tr Garanti süresi ne kadar?
      zh {item:product}保修多久？
      = gist=what the refund policy is; title=Question about the refund policy
      en Before I buy: what's your refund policy? | I haven't ordered yet. How do refunds work if something arrives damaged?
      ar قبل ما أشتري، إيه سياسة الاسترجاع؟
    praise: |
      = gist=their {product:order} arrived quickly; title=Praise for fast delivery
      en The {item:product} turned up two days early. | Thought it would be late or broken, but it was here the next morning! {order?} | Fastest delivery I've ever had.
      ar وصل {item:product} أسرع مما توقعت، خدمة ممتازة. | الأوردر وصل تاني يوم، برافو.
      de Der {item:product} war schon am nächsten Tag da, top!
      fr {item:product} reçu en 24h, parfait.
      es El {item:product} llegó rapidísimo, genial.
      it Spedizione velocissima, grazie!
      nl Supersnel geleverd, top!
      pt Chegou antes do prazo, adorei!
      pl Błyskawiczna dostawa, dziękuję!
      tr Kargo çok hızlıydı, teşekkürler!
      id Pengiriman cepat sekali, mantap!
      ja すぐに届きました。ありがとうございます！
      zh 发货很快，非常满意！

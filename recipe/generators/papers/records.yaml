# One-line records. The maker "of a;b" picks one of its options. prose.py explains the templates.
kinds:
  medication_order:
    about: A medication order.
    shared: ""
    fields:
      drug: word drug | medication drug_name | Name of the drug
      dose: count 1 2 5 10 20 25 40 100 250 500 | dose_amount | The dose, without its unit
      unit: of mg;mg;mcg;mL;units | dose_unit | Unit of the dose
      route: of PO;IV;IM;by mouth;orally;subcut | administration_route | Route, as written
      frequency: of BID;TID;q8h;once daily;at bedtime;every 6 hours;twice a day | how_often | How often it is taken
    text: "<Rx: |Start |||>{drug}< {dose} {unit}| {dose}{unit}| {dose} {unit}|>< {route}| {route}|>< {frequency}|, {frequency}|>< x {~int 3 14} days| with food| #{~int 10 90}|>"
  citation:
    about: A bibliographic reference.
    shared: ""
    fields:
      first_author: person | lead_author | The first author
      title: titled | article_title | Title of the article
      journal: of Nature;J. Appl. Phys.;The Lancet;Econometrica;PLoS One;Review of Policy Research;IEEE Access;Soil Science | venue periodical | The journal
      year: year 1970 2025 | publication_year | Year of publication
      volume: year 1 140 | vol | Volume number
      issue: year 1 12 | issue_number | Issue number
      pages: "code 1#-4# 2##-3## 10##–11## | page_range | The pages"
    text: "<[{~int 1 60}] ||>{first_author}< et al.| and {~person}|, {~person}|>< ({year}). {title}. {journal}<, {volume}({issue})|, {volume}|><, {pages}|>|, “{title},” {journal}<, vol. {volume}|><, no. {issue}|><, pp. {pages}|><, {year}|>>."
  order_line:
    about: A line of an order.
    shared: ""
    fields:
      quantity: count 1 2 3 4 6 12 15 20 48 150 | qty | How many, without the unit
      unit: of kg;boxes;pcs;rolls;bags;lb;cases;packs;cartons | uom unit_of_measure | The unit, as written
      article: of wood screws;red onions;A4 copy paper;nitrile gloves;plain flour;cable ties;oak dowels;lemons;M8 washers;coffee filters;floor tiles;paper towels | item product | What is ordered
      remark: of urgent;no substitutes;if in stock;same as last time;deliver Friday;large ones | note comment | Any remark
    text: "<- |||><{quantity} {unit} <of ||>{article}|{quantity} {unit} {article}|{quantity}< x|> {article}|{article}, {quantity} {unit}|{article}><, {remark}| ({remark})| - {remark}|>"
  position:
    about: A person's position.
    shared: ""
    fields:
      job_title: job | title role | The job title
      employer: company | company organization | The employer
      city: city | town | The city
    text: "<{job_title}< at|,| @| -> {employer}|{employer}: {job_title}|{job_title}><, {city}| ({city})| in {city}|>< - Full time||>"
  log_line:
    about: A line of a log.
    shared: ""
    fields:
      time: "code 1#:3#:0# 0#:1#:4# 21:5#:2# | time_of_day | The time of day, as written"
      level: of INFO;WARN;ERROR;DEBUG;notice | severity | Log level
      service: of sshd;nginx;auth-api;kernel;billing.worker;cron | process component | What wrote the line
      pid: year 100 32000 | process_id | Process id
      message: of connection reset by peer;disk almost full;job finished;invalid token;retrying in 5s;cache miss | msg | The message
    text: "<{time} |[{time}] |><{level} |[{level}] |>{service}<[{pid}]|>: {message}"
  travel_leg:
    about: A leg of a journey.
    shared: ""
    fields:
      number: "code ??### ??#### | service_number flight_or_train_number | Flight or train number"
      origin: city | from departure_city | Where it leaves from
      destination: city | to arrival_city | Where it goes
      departure_time: "code 0#:15 0#:40 11:2# | departs | Time of departure"
      arrival_time: "code 21:3# 17:0# 19:45 | arrives | Time of arrival"
      seat: "code 1#A 2#C 3#F | seat_number | The seat"
    text: "<{number} |Flight {number} |Train {number}, |><{origin} <to|-|→> {destination}< dep {departure_time}|>< arr {arrival_time}|>|{origin} {departure_time} - {destination} {arrival_time}|to {destination} from {origin}><, seat {seat}|, gate {~code ?##}|>"
  full_name:
    about: A person's name, in parts.
    shared: ""
    fields:
      honorific: of Dr.;Prof.;Mr;Ms.;Rev.;Mx | prefix salutation | Title before the name
      first_name: given | given_name | Given name
      middle_name: given | middle | Middle name
      last_name: family | surname family_name | Family name
      suffix: of Jr.;III;PhD;MD;Sr. | name_suffix | What follows the name
    text: "<<{honorific} |>{first_name} <{middle_name} |>{last_name}<, {suffix}| {suffix}||>|{last_name}, <{honorific} ||>{first_name}< {middle_name}|>>"

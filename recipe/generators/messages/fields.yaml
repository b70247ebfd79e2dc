# Fields that several kinds share. A choice's other spellings follow it after "/".
# "from" names the fact that a value is worked out from, by a "map" or by the limits in "below".
sentiment: {choices: "positive/Positive/pos/إيجابي, neutral/Neutral/neu/محايد, negative/Negative/neg/سلبي", keys: tone polarity overall_sentiment feeling attitude stimmung sentimiento, says: "Overall sentiment | The writer's attitude | Tone of the text | How the author feels", chance: 0.6}
mood: {from: sentiment, choices: "unhappy/upset/dissatisfied, neutral/matter_of_fact/neither, happy/pleased/satisfied", map: "negative>unhappy, neutral>neutral, positive>happy", keys: customer_mood satisfaction emotion humeur, says: "The writer's mood | How content the writer is", chance: 0.2}
is_complaint: {from: sentiment, type: boolean, map: "negative>yes, neutral>no, positive>no", keys: complaint complains is_negative is_unhappy, says: "Whether the writer complains | True if the writer is dissatisfied", chance: 0.12}
priority: {choices: "low/Low/minor, medium/Medium/normal, high/High/urgent", keys: urgency priority_level urgency_level dringlichkeit prioridad, says: "How urgent it is | Urgency of the request | How soon it must be handled", chance: 0.35}
is_urgent: {from: priority, type: boolean, map: "high>yes, medium>no, low>no", keys: urgent time_critical needs_immediate_attention, says: "Whether it is urgent | True if it cannot wait", chance: 0.2}
wants_refund: {type: boolean, default: false, keys: refund_requested asks_for_refund requests_refund wants_money_back, says: "Whether they ask for their money back | Is a refund requested? | True only if a refund is asked for", chance: 0.25}
requested_action: {choices: "refund/money_back, callback/phone_call, explanation/explain, apology/apologise, escalation/manager", keys: demand desired_resolution requested_remedy remedy, says: "The remedy asked for, if any | What the customer demands", chance: 0.12}
threatens_to_leave: {type: boolean, default: false, keys: churn_risk threatens_cancellation may_leave churn_threat, says: "Whether they threaten to take their business elsewhere | Says they will leave or switch", chance: 0.2}
contacted_before: {type: boolean, keys: previous_contact repeat_contact has_written_before, says: "Whether they have been in touch about this before, null if not said | Has contacted support earlier", chance: 0.12}
summary: {type: text, keys: short_summary gist synopsis tldr one_line_summary brief, says: "One-sentence summary in English | Summarise it in one English sentence | A short summary, in English", chance: 0.35}
title: {type: text, keys: headline short_title ticket_title label, says: "A short English title | A title of a few words, in English", chance: 0.15}
language_code: {from: language, type: text, keys: lang_code iso_language iso_639_1, says: "ISO 639-1 code of the text's language | Two-letter language code", chance: 0.1}
language: {type: text, map: "en>English, ar>Arabic, de>German, fr>French, es>Spanish, it>Italian, nl>Dutch, pt>Portuguese, pl>Polish, tr>Turkish, id>Indonesian, ja>Japanese, zh>Chinese", keys: language_name written_in text_language, says: "Name of the language it is written in | The language, in English", chance: 0.1}
message_language: {from: language, choices: "English/en/english, Arabic/ar/arabic, German/de/german, French/fr/french, Spanish/es/spanish, other/other/other", map: "en>English, ar>Arabic, de>German, fr>French, es>Spanish", default: other, keys: language lang sprache, says: "Language of the text", chance: 0.12}
customer_name: {keys: name customer sender author full_name from_name kunde nom_client, says: "The writer's name | Name of the person writing, if given | Who wrote it", chance: 0.4}
agent_name: {keys: staff_member employee_mentioned representative staff_name, says: "The member of staff named | Name of the employee they dealt with", chance: 0.12}
reference: {keys: reference_number ref case_number ticket_id case_id aktenzeichen, says: "The case or ticket reference | Reference number quoted", chance: 0.25}
phone: {keys: phone_number contact_number callback_number tel telefon mobile, says: "The writer's phone number | Number to reach them on", chance: 0.2}
email: {keys: email_address contact_email e_mail correo, says: "The writer's e-mail address | Address to reply to", chance: 0.18}
amount: {type: number, keys: sum amount_mentioned money_amount betrag montant, says: "The sum of money at issue | Amount concerned, as a number", chance: 0.25}
currency: {type: text, keys: currency_code iso_currency, says: "ISO 4217 currency code | Three-letter code of the currency", chance: 0.15}
city: {keys: town location place ville stadt, says: "The town or city mentioned | City, if one is named", chance: 0.2}

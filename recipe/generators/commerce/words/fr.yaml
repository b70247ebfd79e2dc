invoice: Facture|FACTURE
credit_note: Avoir|Note de crédit
quote: Devis
purchase_order: Bon de commande
order_confirmation: Confirmation de commande
receipt: Ticket de caisse|Note
number_mark: n°|N°|_
dated: du
number: N°|Numéro
invoice_number: Facture n°|N° de facture|Numéro de facture|Réf. facture
invoice_date: Date|Date de facture|Date d'émission|Émise le|Date de facturation
day: Date
due_date: Échéance|Date d'échéance|À régler avant le
valid_until: Valable jusqu'au
delivery_date: Date de livraison
period: Période
customer_number: N° client|Code client
po_number: N° de commande|Votre commande|Bon de commande
other_reference: Dossier|N° de contrat|BL|Chantier
original_invoice: Facture d'origine
contact: Votre contact|Suivi par
currency: Devise
seller: Vendeur|Émetteur|Fournisseur
supplier: Fournisseur
buyer: Client|Facturé à|Adresse de facturation|Destinataire
tax_id: N° TVA|TVA intracom.|TVA intracommunautaire
registration: SIRET|RCS Lyon
page: Page < sur >|Page </>
position: N°|Ligne
description: Désignation|Description|Libellé|Article
sku: Réf.|Référence|Code
quantity: Qté|Quantité
hours: Heures
unit: Unité
unit_price: Prix unitaire|P.U.|PU|Prix unit.
amount: Montant|Total
tax_rate: TVA|% TVA
tax_column: Montant TVA
carried: Report
section_total: Total lot
subtotal: Sous-total|Total articles
net: Total HT|Montant HT|Net HT
discount: Remise|Réduction
shipping: Frais de port|Livraison
service_charge: Service
tax: TVA
tax_included: dont TVA
tax_total: Total TVA
total: Total TTC|Montant TTC|TOTAL|Total général
amount_paid: Déjà réglé|Acompte versé
amount_due: Reste à payer|Solde dû
payment_terms: Conditions de paiement
term: "< jours|< jours fin de mois|< jours net"
payment_method: Mode de règlement
method: Virement|Chèque|Carte bancaire|Prélèvement
pay_by: Merci de régler avant le <.
paid_note: Facture acquittée|Payée
unpaid_note: Non réglée à ce jour|En attente de paiement
intro: Veuillez trouver le détail ci-dessous
closing: Indemnité forfaitaire de recouvrement 40 euros.|Pas d'escompte pour paiement anticipé.|Merci de votre confiance
regards: Cordialement,
item_note: selon accord|garantie 2 ans|livré séparément
goods_unit: pce|u|lot|kg|m
service_unit: h|jour|forfait
receipt_number: Ticket|Ticket n°
cashier: Caissier|Servi par
table: Table|Couverts
till: Caisse
cash: Espèces
card: CB|Carte bancaire
change: Rendu|Monnaie rendue
welcome: Bienvenue
farewell: Merci de votre visite|À bientôt
groceries_firm: Supermarché {brand}|Épicerie ~|{brand} Market
dishes_firm: Brasserie ~|Chez ~|Café {brand}
goods: "{thing}|{thing} {quality}"
thing: Chaise de bureau|Ramette papier|Cartouche d'encre|Câble réseau|Vis à bois|Peinture murale|Mitigeur lavabo|Disjoncteur|Écran|Gants de protection|Carrelage|Filtre à huile|Étagère|Huile d'olive|Carton d'emballage|Perceuse sans fil
quality: blanc|noir|inox|haute résistance|grand modèle|premier choix|avec kit de fixation|en chêne massif
services: "{work} {subject}"
work: Maintenance|Installation|Réparation|Audit|Conception|Nettoyage|Formation|Dépannage|Mise à jour
subject: du site web|de la chaudière|des locaux|réseau informatique|toiture|tableau électrique|logiciel de paie|de l'ascenseur
scope: phase %|sur site|mars|semaine %#
groceries: Lait demi-écrémé|Baguette|Beurre doux|Camembert|Eau minérale|Jambon blanc|Tomates grappe|Yaourt nature|Lessive|Café moulu|Pommes Golden|Oeufs plein air
dishes: Plat du jour|Steak frites|Croque-monsieur|Café allongé|Salade niçoise|Verre de rouge|Crème brûlée|Menu enfant|Soupe à l'oignon
bank: Banque ~|Crédit ~
statement: Relevé de compte
statement_period: Période
statement_date: Édité le
holder: Titulaire
bank_account: N° de compte
card_number: N° de carte
branch: Code guichet
opening_balance: Ancien solde|Solde initial
closing_balance: Nouveau solde|Solde final
total_credits: Total des crédits
total_debits: Total des débits
minimum_payment: Paiement minimum
credit_limit: Plafond
value_date: Valeur
details: Libellé|Opération
reference: Référence
debit: Débit
credit: Crédit
signed_amount: Montant
balance: Solde
money_in: VIR SALAIRE <|Virement de >|Remise chèque %###
money_out: CB <|PRLV SEPA <|Retrait DAB|Virement à >|Cotisation carte
card_credit: Paiement reçu|Remboursement
payslip: Bulletin de paie
employee: Salarié
employee_id: Matricule
job_title: Emploi
role: Comptable|Technicien|Infirmière|Chef de projet
pay_period: Période
pay_date: Payé le
base_pay: Salaire de base
earning: Heures supplémentaires|Prime d'ancienneté|Congés payés|Prime de nuit
deduction: Retraite|Mutuelle|CSG|Impôt à la source|Prévoyance
earnings: Gains
deductions: Retenues
gross_pay: Salaire brut
deducted: Total retenues
net_pay: Net à payer
year_to_date: Cumul
delivery_title: Bon de livraison
ship_to: Livré à
ordered: Commandé
delivered: Livré
carrier: Transporteur
tracking: N° de suivi
signature: Signature
timesheet: Feuille de temps
approver: Validé par
project: Projet
task: Tâche
start: Début
end: Fin
worked: Heures
total_hours: Total heures
weekday: Jour
schedule: Confirmation de réservation|Planning
client: Client
service: Prestation
location: Lieu
duration: Minutes
fee: Tarif
booked: "{services}"
programme: Location de salle|Visite guidée|Séance de kiné|Cours de conduite
place: Salle %##|Siège|À distance
firm: "{brand} {legal}|{sector} ~|{legal} ~ {sector}"
sector: Transports|Électricité|Conseil|Imprimerie|Menuiserie|Distribution
legal: SARL|SAS|SA|EURL
serial: N° de série|Lot
hotel: Nuitée|Chambre double|Petit déjeuner|Taxe de séjour|Parking
utility: Abonnement|Consommation heures pleines|Consommation heures creuses|Forfait mobile|Fibre
phone: Tél.|Téléphone

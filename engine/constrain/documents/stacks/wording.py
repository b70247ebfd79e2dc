"""The words by which business papers name their parts. Each is a regular expression over `folded` text.

They add to the evidence, and none is needed: a page in another language still has its numbers and its layout.
"""

import re
from unicodedata import normalize

# Accents, which OCR often loses, and the vowel marks and the stretching stroke of Arabic.
_MARKS = re.compile("[\u0300-\u036f\u0640\u064b-\u065f\u200e\u200f]")


def folded(text: str) -> str:
    return _MARKS.sub("", normalize("NFKD", text).casefold()).replace("ı", "i")


def _any_of(*lines: str) -> str:
    """`_` stands for a space that may be missing, and `<` and `>` for the ends of a word."""
    choice = "|".join(folded(" ".join(lines)).split()).replace("_", " ?")
    return "(?:" + choice.replace("<", r"(?<![^\W\d])").replace(">", r"(?![^\W\d])") + ")"


BILL = _any_of(
    "invoice <inv> <bill>(?!_to>) receipt> credit_(?:note|memo) debit_note rechnung gutschrift> quittung",
    "<beleg fa[ck]tu+r[ae]? fat+ura <avoir> <reçu> recibo ricevuta scontrino nota_fiscal <lasku számla",
    "<račun rachunek <arve> sąskaita rēķins kvitt(?:o|ering) kwitansi tagihan <invois <resit> hóa_đơn",
    "<сч[её]т> рахунок фактура τιμολόγιο فاتورة إيصال فاکتور חשבונית 請求書? 領収[書証] [发發]票 [账帳]单",
    "收[据據] 계산서 영수증 청구서 ใบแจ้งหนี้ ใบกำกับภาษี ใบเสร็จ चालान",
)
NUMBER = _any_of(
    "number num+er(?:o|us)? nummeret número <n[or]?> no> nr> num> <id> <ref> nomor sayı <vat> số> номер αρ",
    "رقم מספר 番号 [号號][码碼]? 번호 เลขที่",
)
TOTAL = _any_of(
    "<tota+l amount_(?:due|paid|payable) balance_due closing_balance <to_pay> gesamt <summ[ae]> endsumme",
    "(?:rechnungs|end|zahl|brutto)(?:betrag|summe) zu_zahlen à_payer <ttc> te_betalen a_pagar <razem <suma>",
    "do_zapłaty celkem spolu <toplam att_betala <i_alt> yhteensä összesen ukupno skupaj kokku jumlah tổng",
    "итого всего разом σύνολο جمالي المجموع סה.?כ 合[計计] [总總][计計额額] 請求金?額 합계 รวมทั้งสิ้น कुल",
)
SUBTOTAL = _any_of("sub.?_tota sous.total zwischen page_total seitensumme ara_toplam 小[計计] فرعي")
CARRIED = _any_of(
    "(?:carried|brought|carry|balance)_(?:forward|fwd|over) <[bc]/f(?:wd)?> <[bc]/d> running_total",
    "page_total (?:from|to)_(?:the_)?(?:previous|next|last)_page übertrag> uebertrag> seitensumme",
    "à_reporter report_(?:de_la_)?page solde_reporté suma_y_sigue suma_anterior a_transportar <riporto",
    "da_riportare (?:de|do)_przeniesieni[ae] z_przeniesienia over_te_(?:brengen|dragen) overgebracht",
    "nakli_yekün devreden att_överföra överfört overført áthozat átvitel de_reportat pindahan перенос",
    "εκ_μεταφοράς σε_μεταφορά <(?:ال)?مرحل> <(?:ال)?منقول> ما_قبله 繰り?越 [承接]前[页頁]",
    "[过過][次下][页頁] 이월 ยอดยก(?:มา|ไป)",
)
# These also name things that are sold.
MAYBE_CARRIED = f"{SUBTOTAL}|" + _any_of("<report> <transporte?> <siirto> převod prenos prijenos <devir>")
PAGE = _any_of(
    "<pages? <pg <p\\. <sheet <seite <blatt <p[aá]g(?:ina)? <blad(?:zijde)? <hoja <folha <foglio",
    "<str(?:ona|ana)? <sid[ae]n? <sivu <oldal <sayfa <halaman <trang <стр(?:аница)? <лист σελ(?:ίδα)? صفحة",
    "עמוד หน้า 第 페이지",
)
BESIDE_CARRIED = f"{PAGE}|" + _any_of(
    "balance amount sum (?:sub)?totale? from the previous next opening closing saldo solde montant betrag",
    "summe von auf der van eur usd gbp chf (?:ال)?رصيد المجموع المبلغ (?:ال)?صفحة",
)
ANNEX = _any_of(
    "annexe?s?> annexure> appendix> attachment> addendum> enclosure> exhibit> schedule> amendment>",
    "anlagen?> anhang> beilage> nachtrag> avenant> anexo> apéndice> allegato> bijlage> załącznik>",
    "bilag[ae]?> liite> příloha> melléklet> ek> lampiran> приложение παράρτημα ملحق مرفق נספח 別[紙添]",
    "附[件录錄] 별[첨지]",
)
# Papers that travel with a bill, and belong to it.
COMPANION = _any_of(
    "terms_(?:and|&|of)_(?:conditions|sale|business|service) general_(?:terms|conditions) delivery_note",
    "packing_(?:slip|list) time_sheet remittance_(?:advice|slip) payment_(?:slip|advice|stub)",
    "purchase_order>$ geschäftsbedingungen <agb> lieferschein>$ (?:stunden|leistungs|verbindungs)nachweis",
    "zahlteil empfangsschein conditions_générales bon_de_livraison>$ condiciones_generales albarán>$",
    "condizioni_generali algemene_voorwaarden pakbon>$ الشروط_والأحكام",
)
DOCUMENTS = _any_of(
    "invoices receipts bills documents statements contracts letters cvs resumes payslips pages rechnungen",
    "belege dokumente factures facturas recibos documentos fatture documenti facturen faturas faktury",
    "فواتير الفواتير",
)

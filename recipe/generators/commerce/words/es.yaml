invoice: Factura|FACTURA
credit_note: Nota de crédito|Nota de abono
quote: Presupuesto|Cotización
purchase_order: Orden de compra
order_confirmation: Confirmación de pedido
receipt: Ticket|Factura simplificada
number_mark: Nº|N.º|_
dated: de fecha
number: Nº|Número
invoice_number: Nº de factura|Factura Nº|Número de factura|Nº Fra.
invoice_date: Fecha|Fecha de emisión|Fecha factura
day: Fecha
due_date: Vencimiento|Fecha de vencimiento|Vence
valid_until: Válido hasta
delivery_date: Fecha de entrega
period: Periodo
customer_number: Nº cliente|Cód. cliente
po_number: Nº pedido|Su pedido
other_reference: Albarán|Contrato|Expediente
original_invoice: Factura original
contact: Comercial|Agente
currency: Moneda
seller: Emisor|Proveedor
supplier: Proveedor
buyer: Cliente|Facturar a|Datos del cliente
tax_id: CIF|NIF|N.I.F.
registration: Registro Mercantil, hoja
page: Página < de >
position: Nº|Línea
description: Descripción|Concepto|Artículo
sku: Código|Ref.
quantity: Cantidad|Cant.|Uds.
hours: Horas
unit: Unidad
unit_price: Precio|Precio unitario|P. Unit.
amount: Importe|Total
tax_rate: "% IVA|IVA"
tax_column: Cuota
carried: Suma y sigue
section_total: Total capítulo
subtotal: Subtotal|Suma
net: Base imponible|Total sin IVA
discount: Descuento|Dto.
shipping: Gastos de envío|Portes
service_charge: Servicio
tax: IVA|I.V.A.
tax_included: IVA incluido
tax_total: Total IVA
total: Total|TOTAL|Importe total
amount_paid: Pagado|Entregado a cuenta
amount_due: Pendiente|Saldo pendiente
payment_terms: Condiciones de pago
term: "< días|< días fecha factura"
payment_method: Forma de pago
method: Transferencia|Domiciliación|Tarjeta|Efectivo
pay_by: Rogamos abonen el importe antes del <.
paid_note: PAGADA|Factura cobrada
unpaid_note: Pendiente de pago|Aún no pagada
intro: Detalle de los conceptos facturados
closing: Gracias por su confianza
regards: Atentamente,
item_note: según lo acordado|incluye garantía|entrega aparte
goods_unit: ud|uds|caja|kg|m
service_unit: h|día|mes
receipt_number: Ticket|Nº ticket
cashier: Le atendió|Cajero
table: Mesa
till: Caja
cash: Efectivo
card: Tarjeta
change: Cambio
welcome: Bienvenido
farewell: Gracias por su visita
groceries_firm: Supermercados ~|{brand} Express
dishes_firm: Bar ~|Restaurante {brand}|Cafetería ~
goods: "{thing}|{thing} {quality}"
thing: Silla de oficina|Papel de copia|Tóner|Cable de red|Tornillo hexagonal|Pintura plástica|Grifo monomando|Monitor|Guantes de nitrilo|Saco de cemento|Filtro de aceite|Estantería|Aceite de oliva|Taladro|Foco LED
quality: blanco|negro|inoxidable|profesional|de alta resistencia|con soporte de pared|grande
services: "{work} {subject}"
work: Mantenimiento|Instalación|Reparación|Diseño|Limpieza|Revisión|Auditoría|Gestión
subject: de página web|de caldera|de oficinas|del servidor|de aire acondicionado|de nóminas|del vehículo
scope: fase %|marzo|en remoto|semana %#
groceries: Leche entera|Barra de pan|Jamón serrano|Tomate pera|Agua mineral|Huevos|Arroz redondo|Queso curado|Detergente|Plátanos|Atún claro
dishes: Menú del día|Caña|Tortilla|Café con leche|Patatas bravas|Croquetas|Paella mixta|Tinto de verano|Flan casero
bank: Banco ~|Caja ~
statement: Extracto de cuenta
statement_period: Periodo
statement_date: Fecha de emisión
holder: Titular
bank_account: Nº de cuenta
card_number: Nº de tarjeta
branch: Oficina
opening_balance: Saldo anterior|Saldo inicial
closing_balance: Saldo final
total_credits: Total abonos
total_debits: Total cargos
minimum_payment: Pago mínimo
credit_limit: Límite de crédito
value_date: Fecha valor
details: Concepto
reference: Referencia
debit: Cargo|Debe
credit: Abono|Haber
signed_amount: Importe
balance: Saldo
money_in: Nómina <|Transferencia de >|Ingreso en efectivo
money_out: Compra <|Recibo <|Cajero %###|Bizum a >|Comisión
card_credit: Pago recibido|Devolución
payslip: Nómina|Recibo de salarios
employee: Trabajador
employee_id: Nº empleado
job_title: Categoría
role: Administrativo|Oficial de primera|Enfermera|Analista
pay_period: Periodo de liquidación
pay_date: Fecha de pago
base_pay: Salario base
earning: Horas extra|Plus transporte|Antigüedad|Incentivos
deduction: IRPF|Contingencias comunes|Desempleo|Anticipo
earnings: Devengos
deductions: Deducciones
gross_pay: Total devengado
deducted: Total a deducir
net_pay: Líquido a percibir
year_to_date: Acumulado
delivery_title: Albarán de entrega
ship_to: Entregar a
ordered: Pedido
delivered: Entregado
carrier: Transportista
tracking: Nº de seguimiento
signature: Firma
timesheet: Parte de horas
approver: Aprobado por
project: Proyecto
task: Tarea
start: Inicio
end: Fin
worked: Horas
total_hours: Total horas
weekday: Día
schedule: Confirmación de reserva
client: Cliente
service: Servicio
location: Lugar
duration: Minutos
fee: Precio
booked: "{services}"
programme: Alquiler de sala|Visita guiada|Fisioterapia|Clase práctica
place: Sala %|Sede central|En línea
firm: "{brand} {legal}|{sector} ~ {legal}|{sector} {brand}"
sector: Suministros|Construcciones|Asesoría|Transportes|Talleres|Distribuciones
legal: S.L.|S.A.|S.L.U.
serial: Nº serie|Lote
hotel: Alojamiento|Habitación doble|Desayuno|Aparcamiento
utility: Término de potencia|Energía consumida|Alquiler de contador|Fibra y móvil
phone: Tel.|Teléfono|Tfno.

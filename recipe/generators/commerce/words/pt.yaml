invoice: Fatura|Nota Fiscal
credit_note: Nota de crédito
quote: Orçamento
purchase_order: Pedido de compra
order_confirmation: Confirmação do pedido
receipt: Cupom Fiscal
number_mark: Nº
dated: de
number: Número
invoice_number: Nº da fatura|Número da nota
invoice_date: Data de emissão|Emissão|Data
day: Data
due_date: Vencimento
valid_until: Válido até
delivery_date: Data de entrega
period: Período
customer_number: Cód. cliente
po_number: Nº do pedido
other_reference: Contrato|Protocolo
original_invoice: Fatura de origem
contact: Atendente
currency: Moeda
seller: Emitente|Prestador
supplier: Fornecedor
buyer: Cliente|Destinatário|Tomador
tax_id: CNPJ
registration: Inscrição municipal
page: Página < de >
position: Item
description: Descrição|Produto
sku: Código
quantity: Qtd|Qtde.|Quantidade
hours: Horas
unit: Un.
unit_price: Valor unitário|Vl. Unit.
amount: Valor total|Total
tax_rate: Alíq.
tax_column: Imposto
carried: A transportar
section_total: Total do grupo
subtotal: Subtotal
net: Valor sem impostos
discount: Desconto
shipping: Frete
service_charge: Taxa de serviço
tax: ICMS|Imposto
tax_included: Tributos incluídos
tax_total: Total de impostos
total: Total|Valor total
amount_paid: Valor pago
amount_due: Saldo a pagar
payment_terms: Condição de pagamento
term: "< dias"
payment_method: Forma de pagamento
method: Boleto|PIX|Cartão
pay_by: Pagar até <.
paid_note: Pago
unpaid_note: Ainda não pago
intro: Discriminação
closing: Obrigado pela preferência
regards: Atenciosamente,
item_note: conforme combinado|com garantia
goods_unit: UN|CX|KG
service_unit: h|mês
receipt_number: Cupom|COO
cashier: Operador
table: Mesa
till: Caixa
cash: Dinheiro
card: Cartão
change: Troco
welcome: Bem-vindo
farewell: Volte sempre
groceries_firm: Mercado ~|Supermercado {brand}
dishes_firm: Lanchonete ~|Restaurante {brand}
goods: "{thing}|{thing} {quality}"
thing: Cadeira|Papel sulfite|Cabo de rede|Tinta acrílica|Parafuso|Luva|Cimento|Teclado|Lâmpada|Torneira
quality: azul|inox|profissional|grande|com suporte
services: "{work} {subject}"
work: Manutenção|Instalação|Conserto|Limpeza|Desenvolvimento
subject: de site|de ar-condicionado|do escritório|de sistema|de rede
scope: etapa %|março
groceries: Arroz|Feijão preto|Leite integral|Pão francês|Café torrado|Açúcar|Sabão em pó|Banana prata
dishes: Prato feito|Coxinha|Suco de laranja|Pão de queijo|Picanha|Chopp
phone: Fone|Tel.

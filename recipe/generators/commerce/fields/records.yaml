delivery_note:
  about: A delivery note.|A packing slip
  fields:
    delivery_note_number: {same: number, chance: 0.8, keys: number note_number document_number slip_no, about: "Number of the delivery note"}
    date: &date {same: day, type: date, printed: document_date, chance: 0.8, keys: issue_date dated datum, about: "Date of the document"}
    sender: {same: issuer, chance: 0.7, keys: supplier shipper vendor from, about: "Company that sends the goods"}
    recipient: {same: to_name, chance: 0.7, keys: consignee customer recipient_name, about: "Name of the recipient"}
    delivery_address: {same: to_address, chance: 0.4, keys: shipping_address recipient_address, about: "Address to deliver to, without the name"}
    po_number: {chance: 0.5, keys: order_number purchase_order, about: "The order number"}
    carrier: {chance: 0.35, keys: courier shipped_via, about: "Who transports the goods"}
    tracking_number: {same: tracking, chance: 0.35, keys: tracking tracking_id waybill, about: "Tracking number"}
    items:
      {same: rows, list: true, chance: 0.9, keys: goods lines products line_items, about: "The goods listed|Every line", fields: {
        description: {chance: 1, keys: name item product, about: "Name of the product"},
        sku: {keys: code item_code article_number, about: "Product code"},
        quantity_delivered: {same: delivered, type: integer, chance: 0.95, keys: shipped delivered qty_shipped quantity, about: "Quantity delivered|How many were shipped"},
        quantity_ordered: {same: ordered, type: integer, chance: 0.4, keys: ordered qty_ordered, about: "Quantity ordered, if stated"},
        unit: {chance: 0.25, keys: uom, about: "Unit of measure"}}}
timesheet:
  about: A timesheet.|Record of hours worked
  fields:
    employee: {chance: 0.9, keys: employee_name worker staff_member, about: "Who worked the hours"}
    employee_id: {chance: 0.4, keys: staff_number employee_number, about: "The employee's number"}
    company: {same: issuer, keys: employer organisation, about: "Name of the company"}
    approved_by: {same: approver, keys: approver supervisor, about: "Who approves the hours"}
    total_hours: {type: number, chance: 0.8, keys: hours_total sum_of_hours, about: "Total of hours, if stated"}
    entries:
      {same: rows, list: true, chance: 0.9, keys: days time_entries rows shifts, about: "One entry for each row", fields: {
        date: &day {same: day, type: date, printed: day, chance: 0.95, keys: datum fecha, about: "The date"},
        project: {chance: 0.35, keys: project_name, about: "Name of the project"},
        task: {keys: activity description work_done, about: "What was done"},
        start_time: &start {same: start, chance: 0.5, keys: start from begins, about: "Start time as printed"},
        end_time: &end {same: end, chance: 0.35, keys: end until ends, about: "End time as printed"},
        hours: {same: worked, type: number, chance: 0.95, keys: hours_worked duration_hours, about: "Hours worked"}}}
schedule:
  about: A schedule of booked services.|Confirmation of bookings with dates and times
  fields:
    provider: {same: issuer, chance: 0.7, keys: vendor supplier issuer provider_name, about: "Who provides the services"}
    client: {same: to_name, chance: 0.7, keys: customer client_name booked_for, about: "Name of the client"}
    client_address: {same: to_address, chance: 0.2, keys: customer_address, about: "The client's address"}
    booking_number: {same: number, chance: 0.7, keys: number confirmation_number document_number, about: "Number of this document"}
    date: {<<: *date, chance: 0.5}
    customer_number: {chance: 0.2, keys: client_id customer_id, about: "The customer's number"}
    contact: {chance: 0.2, keys: contact_person representative, about: "The provider's contact person"}
    total: {type: number, chance: 0.7, keys: total_amount grand_total total_cost, about: "Total price, if stated"}
    bookings:
      {same: rows, list: true, chance: 0.92, keys: sessions line_items entries slots services, about: "Each booked service|Every row of the schedule", fields: {
        service: {chance: 0.95, keys: description name title, about: "What is booked"},
        date: *day, start_time: {<<: *start, chance: 0.7, keys: time start begins}, end_time: *end,
        code: {keys: id service_code booking_code, about: "Code of the line"},
        location: {chance: 0.2, keys: place where, about: "Where it takes place"},
        duration_minutes: {same: duration, type: integer, chance: 0.15, keys: minutes length_minutes, about: "Length in minutes, if stated"},
        price: {same: fee, type: number, keys: amount fee rate cost, about: "Price of the line"}}}

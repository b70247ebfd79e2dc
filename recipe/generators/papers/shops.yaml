# goods: "category: products | materials | the measures that they may have".
goods:
  Tools: Cordless Drill;Angle Grinder;Bench Vise;Socket Set;Orbital Sander | Steel;Chrome Vanadium;Cast Iron | power voltage weight
  Electronics: Bluetooth Speaker;Wireless Router;AC Adapter;LED Monitor;Label Printer | ABS Plastic;Aluminum | power voltage weight
  Kitchen: Stock Pot;Mixing Bowl;Electric Kettle;Roasting Pan;Storage Jar | Stainless Steel;Borosilicate Glass;Stoneware | capacity weight
  Auto Parts: Brake Disc;Radiator;Fuel Pump;Door Mirror;Air Filter | Alloy;Carbon Steel;Rubber | weight
  Furniture: Coffee Table;Bookcase;Filing Cabinet;Bar Stool;Wall Shelf | Solid Oak;MDF;Rattan;Pine | weight
  Toys: Dolls House;Building Blocks;Plush Bear;Train Set | Wood;Plastic;Felt | weight
  Clothing: Rain Jacket;Polo Shirt;Cargo Shorts;Maxi Dress;Hoodie | Cotton;Merino Wool;Polyester | size
  Grocery: Olive Oil;Maple Syrup;Coconut Water;Soy Sauce | | capacity
  Beauty: Body Lotion;Shampoo;Face Serum;Eau de Toilette | | capacity
  Sports: Yoga Mat;Kettlebell;Dome Tent;Dart Board | Nylon;EVA Foam;Neoprene | weight
  Garden: Planter;Watering Can;Compost Bin;Pressure Sprayer | Galvanized Steel;Resin | capacity weight
  Office: Ring Binder;Desk Organizer;Whiteboard;Letter Tray | Polypropylene;Wire Mesh | weight
units: {power: W;Watts;watt, voltage: V;Volt;VDC, weight: kg;lbs;oz;g;pounds, capacity: ml;L;fl oz;qt;Gallon}
labels:
  brand: Brand;Manufacturer;Make
  model: Model;MPN;Part No.;Mfr Part #;Cat. No.
  sku: SKU;Store SKU
  barcode: EAN;Barcode;GTIN
  color: Color;Colour
  material: Material;Made of
  size: Size
  power: Power;Wattage
  voltage: Voltage;Input
  weight: Weight;Item Weight;Net Wt
  capacity: Capacity;Volume
  dimensions: Dimensions;Measures;Overall Dimensions
  pack_quantity: Pack Quantity;Units per pack
  origin: Country of Origin;Made in
  price: Price;Our Price;Now
  seller: Sold by;Seller
fields:
  product_type: string | item_type product_kind article | The kind of product, without brand or adjectives | described
  brand: string | manufacturer make maker brand_name | The maker, not the shop; Brand of the product | chance=0.75
  model: string | model_number part_number mpn product_code catalog_number manufacturer_part_number | Model or part number; The maker's code for the item | chance=0.8
  sku: string | store_sku | The code labelled SKU | chance=0.12
  barcode: string | ean gtin | The barcode number | chance=0.12
  seller: string | shop store retailer | The shop or site that sells it | chance=0.15
  color: string | colour | The colour | chance=0.4
  material: string | made_of | What it is made of | chance=0.4
  size: string | clothing_size | Clothing size | chance=0.1 described
  origin: string | country_of_origin made_in | Where it was made | chance=0.12
  pack_quantity: int | pack_size units_per_pack | Number of items in the pack, if stated
  price: money | current_price sale_price | The price now
  dimensions: string | measurements | All dimensions, as written | chance=0.12
  dimension_unit: string | size_unit length_unit | Unit of the dimensions, as written | chance=0.15

# Fields are "maker | keys | descriptions | options". prose.py explains the templates.
fields:
  brand: brand | manufacturer make brand_name marke | The brand; Name of the maker | chance=0.75
  model: "code ??-#### ?###? ??##-??# ###??? ?#-###/? ???####?? | model_number model_no part_number mpn | Model or part number; The manufacturer's model code"
  price: money 9 1500 | cost current_price sale_price prix | The price now; Selling price
  color: word colour | colour finish_color farbe | The colour
  material: word material | made_of main_material | What it is made of
  condition: choice new used/second_hand refurbished | item_condition state | Condition of the item | chance=0.3
  weight_kg: decimal 1 30 | weight mass_kg | Weight in kilograms
  warranty_years: int 2 5 | guarantee_years warranty | Years of warranty | chance=0.3
kinds:
  computer:
    about: A computer for sale.; Product attributes
    shared: brand model price color condition warranty_years
    fields:
      ram_gb: count 4 8 16 32 64 | memory_gb ram memory | RAM in GB
      storage_gb: count 128 256 480 500 512 | ssd_gb disk_gb storage | Storage in GB
      screen_inches: decimal 11 17 | screen_size display_size | Screen size in inches
      processor: word processor | cpu chip | The processor
    text:
      en: |
        {brand} <{model} |><Laptop|Notebook|Workstation>
        {ram_gb}<GB| GB> <RAM|DDR4> ~ It has {ram_gb} GB of memory<, expandable to 128 GB|>
        {storage_gb}GB <SSD|NVMe> ~ Files go on a {storage_gb} GB drive
        {screen_inches}<"|-inch|in> <FHD|IPS> ~ The display measures {screen_inches} inches
        {processor} ~ Inside is the {processor}
        {color} ~ The case is {color}
        <NEW{condition=new}|Refurbished{condition=refurbished}|Pre-owned{condition=used}> ~ <Still sealed{condition=new}|Used for {~int 2 4} years{condition=used}>
        !<{price}|{price} (was {~money 1600 2200})|{~int 2 4}x USB 3.0>
        {warranty_years}-year warranty
      de: |
        {brand} Notebook< {model}|>
        {ram_gb} GB Arbeitsspeicher
        {storage_gb} GB SSD
        {screen_inches} Zoll
        {processor}
        <neu{condition=new}|gebraucht{condition=used}>
        !<nur {price}|{price} statt {~money 1600 2200}>
      ar: |
        لابتوب {brand}< موديل {model}|>
        رام {ram_gb} جيجا
        تخزين {storage_gb} جيجا
        شاشة {screen_inches} بوصة
        معالج {processor}
        <جديد{condition=new}|مستعمل{condition=used}>
        !السعر {price}
        ضمان {warranty_years} سنوات
      zh: |
        {brand} 笔记本电脑< {model}|>
        {ram_gb}GB内存
        {storage_gb}GB固态硬盘
        {screen_inches}英寸
        {color}
        !售价 {price}
  furniture:
    about: A piece of furniture.; Attributes from a product listing
    shared: brand price color material weight_kg
    fields:
      product_type: word furniture | item product category | What kind of product it is
      width_cm: int 40 220 | width | Width in cm
      depth_cm: int 25 95 | depth | Depth in cm
      height_cm: int 40 200 | height | Height in cm
      assembly_required: bool | needs_assembly | Whether it must be assembled
    text:
      en: |
        <{brand} |>{product_type} ~ <A sturdy|A compact|The new> {product_type}< by {brand}|>
        !<{width_cm} x {depth_cm} x {height_cm} cm (W x D x H)|H{height_cm} x W{width_cm} cm|{width_cm}cm wide> ~ It <stands {height_cm} cm tall|is {width_cm} cm wide and {depth_cm} cm deep>
        {material} ~ Made of {material}
        {color} ~ Finished in {color}
        <{weight_kg} kg|max load {~int 40 150} kg> ~ It <weighs {weight_kg} kg|holds up to {~int 40 150} kg>
        <flat-pack{assembly_required=yes}|ready assembled{assembly_required=no}> ~ <You put it together yourself{assembly_required=yes}|No assembly needed{assembly_required=no}>
        {price} ~ Yours for {price}<, plus {~money 5 40} delivery|>
      fr: |
        {product_type}< {brand}|>
        !<L {width_cm} x P {depth_cm} x H {height_cm} cm|hauteur {height_cm} cm>
        en {material}
        coloris {color}
        poids {weight_kg} kg
        <à monter soi-même{assembly_required=yes}|livré monté{assembly_required=no}>
        {price}
      ar: |
        {product_type}< من {brand}|>
        !<العرض {width_cm} سم والارتفاع {height_cm} سم|العمق {depth_cm} سم>
        الخامة {material}
        اللون {color}
        بسعر {price}
  appliance:
    about: An appliance or power tool.; Specifications of a product
    shared: brand model price color weight_kg warranty_years
    fields:
      product_type: word appliance | item product category | What kind of product it is
      power_watts: int 200 2400 | wattage power watts | Power in watts
      voltage: count 12 18 24 110 120 230 240 | volts voltage_v | Voltage in volts
      noise_db: int 38 95 | noise_level sound_db | Noise in dB
      cordless: bool | battery_powered is_cordless | Whether it works without a cord
    text:
      en: |
        {brand} <{model} |>{product_type} ~ <Meet the|This is the> {brand} {product_type}<, model {model}|>
        {power_watts}<W| Watt> ~ The motor is rated at {power_watts} watts
        {voltage}<V|-Volt> ~ It runs on {voltage} V
        {noise_db} dB ~ Noise stays at {noise_db} dB
        <Cordless{cordless=yes}|{~int 2 5} m power cord{cordless=no}>
        {color} ~ The housing is {color}
        {weight_kg}kg ~ It weighs {weight_kg} kg
        !<{~int 2 6} speeds|replaces {~code ??-###}|{price}> ~ <It succeeds the older {~code ??-###}|Now {price}|Save {~money 5 8} and pay only {price}>
        {warranty_years} yr guarantee ~ Covered for {warranty_years:spelled} years
      es: |
        {product_type} {brand}< {model}|>
        {power_watts} W ~ Ofrece {power_watts} W de potencia
        {voltage} V
        <sin cable{cordless=yes}|con cable{cordless=no}>
        color {color}
        !{price}
        {warranty_years} años de garantía
      de: |
        {brand} {product_type}< {model}|>
        {power_watts} Watt ~ Die Leistung beträgt {power_watts} Watt
        {noise_db} dB
        {weight_kg} kg
        Farbe {color}
        !{price}
        {warranty_years} Jahre Garantie
  clothing:
    about: An item of clothing.; A fashion listing
    shared: brand price color condition
    fields:
      size: code XS S M L XL XXL 38 42 10 32W/34L | clothing_size size_label | Size as written
      fabric: word fabric | material textile | The fabric
      gender: choice men/male women/female kids/children | department audience | Who it is for
      waterproof: bool | is_waterproof | Whether it is waterproof
    text:
      en: |
        <{brand} |><Men's {gender=men}|Women's {gender=women}|Kids' {gender=kids}|><Jacket|Trousers|Hoodie|Coat>
        !<Size|Sz> {size} ~ <This one is size {size}|Labelled {size}, but runs small>
        100% {fabric} ~ Cut from {fabric}
        {color} ~ The colour is {color}
        <BNWT{condition=new}|worn twice{condition=used}>
        <waterproof{waterproof=yes}|not waterproof{waterproof=no}>
        {price} ~ I would like {price} for it
        wash at 30°
      fr: |
        <Veste|Manteau|Pantalon>< homme{gender=men}| femme{gender=women}|>< {brand}|>
        !taille {size}
        100 % {fabric}
        couleur {color}
        <neuf{condition=new}|déjà porté{condition=used}>
        {price}
  grocery:
    about: A food or drink product.; A grocery listing
    shared: brand price
    fields:
      flavor: word flavour | flavour taste variety | The flavour
      pack_count: count 2 4 6 12 24 48 | pack_size units count | Number of units in the pack
      net_quantity: count 12 16 100 250 330 500 750 | size_value unit_size | Contents of one unit, as a number
      unit: choice g/grams ml/milliliters oz/ounces | size_unit unit_of_measure | Unit of the contents
      calories: int 20 480 | kcal energy_kcal | Calories per serving
      organic: bool | is_organic | Whether it is organic | chance=0.3
    text:
      en: |
        {brand} <Organic {organic=yes}||><Yogurt|Protein Shake|Syrup|Iced Tea>
        {flavor} ~ It tastes of {flavor}
        !<{net_quantity}<g{unit=g}| ml{unit=ml}| Oz{unit=oz}>|family size> ~ Each one holds {net_quantity} <grams{unit=g}|ml{unit=ml}|ounces{unit=oz}>
        <Pack of {pack_count}|{pack_count}-Count|({pack_count} pk)> ~ Sold in boxes of {pack_count}
        {calories} kcal/serving ~ A serving has {calories} calories
        {~int 3 9}g protein per serving
        {price} ~ It costs {price}
  parts:
    about: A hardware or office product.; Attributes from a product title
    shared: brand model price color material
    fields:
      product_type: word part | item product category | What kind of product it is
      length: decimal 2 90 | length_value | Length as a number, in the unit stated
      length_unit: choice mm/millimeters cm/centimeters in/inches ft/feet | unit_of_length | Unit of the length
      diameter_mm: int 3 60 | diameter | Diameter in mm
      quantity: count 5 10 25 50 100 500 | pack_size pieces count | Pieces in the pack
    text:
      en: |
        <{brand} |>{product_type}< {model}|> ~ <Heavy-duty|Trade quality> {product_type}< from {brand}|>
        !<{length}< mm{length_unit=mm}|cm{length_unit=cm}|"{length_unit=in}| ft.{length_unit=ft}> <long|L>|ISO 9001> ~ Each is {length} <inches{length_unit=in}|cm{length_unit=cm}> long
        <Ø{diameter_mm}mm|{diameter_mm} mm dia.> ~ The diameter is {diameter_mm} mm
        {material} ~ Made from {material}
        {color} ~ Supplied in {color}
        <{quantity}/Box|{quantity} pcs|Pack of {quantity}> ~ You get {quantity} in a box
        fits {~code ??### ?-##} ~ Compatible with the {~code ??### ?-##} series
        {price}

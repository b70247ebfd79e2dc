description: A bill. The schema has no field for its total.
properties:
  items:
    type: array
    items:
      properties: {name: {type: string}, price: {type: number}}
      required: [name, price]
required: [items]
---
text: "Harbour Grill\nFlat white  9.90\nFish pie  5.40\nOlives  10.10\nTOTAL  25.40\nCARD  25.40"
items: [{"name": "Flat white", "price": 9.9}, {"name": "Fish pie", "price": 5.4}, {"name": "Olives", "price": 10.1}]
---
text: "Stall 9\n12 May\nLentil stew  5.80\nOlives  5.30\nSubtotal  11.10\nVAT  0.00\nTotal  11.10\nCash  50.00"
items: [{"name": "Lentil stew", "price": 5.8}, {"name": "Olives", "price": 5.3}]
---
text: "Gasthof Adler\nFish pie  5.80\nFish pie  6.30\nSoup  12.00\nOlives  9.40\nSumme  33.50\nBar  60.00"
items: [{"name": "Fish pie", "price": 5.8}, {"name": "Fish pie", "price": 6.3}, {"name": "Soup", "price": 12.0}, {"name": "Olives", "price": 9.4}]
---
text: "The Crooked Spoon\nApple tart  2.20\nOlives  9.80\nSide salad  10.00\nRye bread  2.70\nVoucher  -10.00\nApple tart  7.90\nApple tart  10.60\nApple tart  9.70\nLemonade  11.40\nMint tea  2.20\nSide salad  2.70\nVoucher  -2.20\nApple tart  5.20\nVoucher  -7.80\nLemonade  9.50\nSide salad  6.00\nRye bread  6.60\nRye bread  6.00\nApple tart  9.60\nLemonade  5.80\nOlives  3.30\nSoup  9.20\nVoucher  -11.40\nRye bread  5.90\nFish pie  4.80\nVoucher  -5.40\nTotal due  104.30\nThank you"
items: [{"name": "Apple tart", "price": 2.2}, {"name": "Olives", "price": 9.8}, {"name": "Side salad", "price": 10.0}, {"name": "Rye bread", "price": 2.7}, {"name": "Voucher", "price": -10.0}, {"name": "Apple tart", "price": 7.9}, {"name": "Apple tart", "price": 10.6}, {"name": "Apple tart", "price": 9.7}, {"name": "Lemonade", "price": 11.4}, {"name": "Mint tea", "price": 2.2}, {"name": "Side salad", "price": 2.7}, {"name": "Voucher", "price": -2.2}, {"name": "Apple tart", "price": 5.2}, {"name": "Voucher", "price": -7.8}, {"name": "Lemonade", "price": 9.5}, {"name": "Side salad", "price": 6.0}, {"name": "Rye bread", "price": 6.6}, {"name": "Rye bread", "price": 6.0}, {"name": "Apple tart", "price": 9.6}, {"name": "Lemonade", "price": 5.8}, {"name": "Olives", "price": 3.3}, {"name": "Soup", "price": 9.2}, {"name": "Voucher", "price": -11.4}, {"name": "Rye bread", "price": 5.9}, {"name": "Fish pie", "price": 4.8}, {"name": "Voucher", "price": -5.4}]
---
text: "Canteen\nLentil stew  6.10\nRye bread  10.60\nOlives  10.30\nFlat white  3.30\nSide salad  6.10\nApple tart  10.60\nLentil stew  7.60\nRye bread  3.00\nApple tart  11.40\nVoucher  -4.70\nSide salad  7.70\nLemonade  4.80\nFlat white  2.40\nFish pie  4.40\nApple tart  9.30\nRye bread  5.50\nApple tart  10.20\nFlat white  9.90"
items: [{"name": "Lentil stew", "price": 6.1}, {"name": "Rye bread", "price": 10.6}, {"name": "Olives", "price": 10.3}, {"name": "Flat white", "price": 3.3}, {"name": "Side salad", "price": 6.1}, {"name": "Apple tart", "price": 10.6}, {"name": "Lentil stew", "price": 7.6}, {"name": "Rye bread", "price": 3.0}, {"name": "Apple tart", "price": 11.4}, {"name": "Voucher", "price": -4.7}, {"name": "Side salad", "price": 7.7}, {"name": "Lemonade", "price": 4.8}, {"name": "Flat white", "price": 2.4}, {"name": "Fish pie", "price": 4.4}, {"name": "Apple tart", "price": 9.3}, {"name": "Rye bread", "price": 5.5}, {"name": "Apple tart", "price": 10.2}, {"name": "Flat white", "price": 9.9}]
---
text: "Bistro Marin\nApple tart  9.50\nTotal  9.50\nPaid  20.00"
items: [{"name": "Apple tart", "price": 9.5}]

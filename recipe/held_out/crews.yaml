description: The crew of a boat.
properties:
  crew:
    type: array
    items:
      properties:
        name: {type: string}
        post: {type: [string, "null"]}
        phone: {type: [string, "null"]}
        age: {type: [integer, "null"]}
      required: [name, post, phone, age]
required: [crew]
---
text: "Name: Oda Strand\nPost: Skipper\nCabin: 1\nDiet: none\nSwims: yes\nPhone: 555-0142\n\nName: Teo Baril\nCabin: 2\nAge: 27\n\nName: Mina Okoro\nPost: Cook\nPhone: 555-0178\nAge: 44"
crew: [{name: Oda Strand, post: Skipper, phone: 555-0142}, {name: Teo Baril, age: 27}, {name: Mina Okoro, post: Cook, phone: 555-0178, age: 44}]
---
text: "Name: Bram Voss\nPassport: seen\nVisa: not needed\nCabin: 4\nWatch: second\nDiet: vegan\nAllergies: nuts\nBoots: 43\nJacket: large\nFirst aid: yes\nRadio: no\nJoins: Bergen\nLeaves: Hull\nAge: 52\nPhone: 555-0190"
crew: [{name: Bram Voss, phone: 555-0190, age: 52}]
---
text: "Crew list\nName: Ines Calado\nAge: 31\nPost: Engineer\nName: Rui Tavel\nName: Jo Harrow\nCabin: 3\nJoins: Cork\nPost: Deckhand\nPhone: 555-0113"
crew: [{name: Ines Calado, post: Engineer, age: 31}, {name: Rui Tavel}, {name: Jo Harrow, post: Deckhand, phone: 555-0113}]

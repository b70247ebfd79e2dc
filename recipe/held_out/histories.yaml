description: A summary of a patient's history.
properties:
  patient: {type: string}
  phone: {type: [string, "null"]}
  allergies: {type: array, items: {type: string}}
  medications:
    type: array
    items:
      properties:
        drug: {type: string}
        dose: {type: [string, "null"]}
        frequency: {type: [string, "null"]}
      required: [drug, dose, frequency]
  operations:
    type: array
    description: Surgery
    items:
      properties:
        procedure: {type: string}
        hospital: {type: [string, "null"]}
        date: {type: [string, "null"]}
      required: [procedure, hospital, date]
required: [patient, phone, allergies, medications, operations]
---
text: "Patient: Edda Rowan\nRecord 400 221 9087\n\nALLERGIES\nPenicillin (rash), Latex\n\nMEDICATIONS\nMetformin 500 mg twice daily\nRamipril 5 mg once daily\nAtorvastatin 20 mg at night\n\nPAST SURGERY\nAppendectomy - St Brede's Hospital - 1998\nLeft knee replacement - Moorside General - March 2019\n\nPLAN\nReview in 3 months. Consider aspirin."
patient: Edda Rowan
allergies: [Penicillin, Latex]
medications: [{drug: Metformin, dose: 500 mg, frequency: twice daily}, {drug: Ramipril, dose: 5 mg, frequency: once daily}, {drug: Atorvastatin, dose: 20 mg, frequency: at night}]
operations: [{procedure: Appendectomy, hospital: St Brede's Hospital, date: "1998"}, {procedure: Left knee replacement, hospital: Moorside General, date: March 2019}]
---
text: "Milo Janda, 555-310-4471\n\nOperations:\nTonsillectomy\nHillcrest Clinic, 2004\n\nHernia repair\nBayside Hospital, June 2021\nWent home the same day.\n\nAllergies:\n- Peanuts\n- Codeine\n- Bee stings\n\nMedications:\n- Salbutamol, 100 mcg, as needed\n- Cetirizine\n\nFamily history:\n- Asthma"
patient: Milo Janda
phone: 555-310-4471
allergies: [Peanuts, Codeine, Bee stings]
medications: [{drug: Salbutamol, dose: 100 mcg, frequency: as needed}, {drug: Cetirizine}]
operations: [{procedure: Tonsillectomy, hospital: Hillcrest Clinic, date: "2004"}, {procedure: Hernia repair, hospital: Bayside Hospital, date: June 2021}]
---
text: "Name: Rosa Imber\nTel: 0161 496 0882\nAllergies: none known\nMedications: Levothyroxine 75 mcg daily; Folic acid 5 mg weekly\nOperations: none\nSmoker: no"
patient: Rosa Imber
phone: "0161 496 0882"
medications: [{drug: Levothyroxine, dose: 75 mcg, frequency: daily}, {drug: Folic acid, dose: 5 mg, frequency: weekly}]

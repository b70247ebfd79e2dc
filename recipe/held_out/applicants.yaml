description: A job application.
properties:
  applicant: {type: string}
  mobile: {type: [string, "null"]}
  jobs:
    type: array
    description: Work experience
    items:
      properties:
        company: {type: string}
        title: {type: [string, "null"]}
        from_year: {type: [integer, "null"]}
        to_year: {type: [integer, "null"]}
      required: [company, title, from_year, to_year]
  certificates:
    type: array
    items:
      properties:
        name: {type: string}
        issuer: {type: [string, "null"]}
        year: {type: [integer, "null"]}
      required: [name, issuer, year]
  tools: {type: array, items: {type: string}}
required: [applicant, mobile, jobs, certificates, tools]
---
text: "Piet Lammers\n06 5550 1234\n\nWORK EXPERIENCE\nVolta Installaties — Electrician\n2018 – 2024\nWired schools and offices\n\nNoord Elektro — Apprentice\n2015 – 2018\n\nCERTIFICATES\nSafe Isolation, Trade Skills Board, 2019\nWorking at Height, Safeway Training, 2021\n\nTOOLS\nMultimeter, Conduit bender, Thermal camera"
applicant: Piet Lammers
mobile: "06 5550 1234"
jobs: [{company: Volta Installaties, title: Electrician, from_year: 2018, to_year: 2024}, {company: Noord Elektro, title: Apprentice, from_year: 2015, to_year: 2018}]
certificates: [{name: Safe Isolation, issuer: Trade Skills Board, year: 2019}, {name: Working at Height, issuer: Safeway Training, year: 2021}]
tools: [Multimeter, Conduit bender, Thermal camera]
---
text: "Application of Greta Sunde\n\nExperience\nData Analyst, Fjord Insurance, March 2021 to present\nBuilt claims dashboards for 200 staff.\nJunior Analyst, Kystbank, August 2018 to February 2021\nCleaned the customer records.\nIntern, Statistics Office, 2017 to 2018\n\nEducation\nMSc Statistics, Vestland University, 2018\n\nTools\nR\nPower BI\ndbt"
applicant: Greta Sunde
jobs: [{company: Fjord Insurance, title: Data Analyst, from_year: 2021}, {company: Kystbank, title: Junior Analyst, from_year: 2018, to_year: 2021}, {company: Statistics Office, title: Intern, from_year: 2017, to_year: 2018}]
tools: [R, Power BI, dbt]
---
text: "ARJUN MEHRA\n+91 98765 43210\n\nCERTIFICATIONS\n- Cloud Architect (Nimbus Academy, 2022)\n- Scrum Master (Agile Guild, 2020)\n- Network Associate (Netcert)\n\nJOBS\n2020 - now\nTechnical Lead\nSaffron Systems\nLeads a team of eight\n\n2016 - 2020\nDeveloper\nIndigo Apps\n\n2014 - 2016\nTester\nQualiworks"
applicant: ARJUN MEHRA
mobile: "+91 98765 43210"
jobs: [{company: Saffron Systems, title: Technical Lead, from_year: 2020}, {company: Indigo Apps, title: Developer, from_year: 2016, to_year: 2020}, {company: Qualiworks, title: Tester, from_year: 2014, to_year: 2016}]
certificates: [{name: Cloud Architect, issuer: Nimbus Academy, year: 2022}, {name: Scrum Master, issuer: Agile Guild, year: 2020}, {name: Network Associate, issuer: Netcert}]
---
text: "Chloe Barbier\nchloe.b@example.fr\n06.55.50.12.98\n\nEXPÉRIENCE\nHôtel du Lac | Réceptionniste | 2022 - 2025\nAccueil des clients et réservations\nCafé Rivoli | Serveuse | 2019 - 2022\n\nFORMATION\nBTS Tourisme | Lycée Montaigne | 2019"
applicant: Chloe Barbier
mobile: "06.55.50.12.98"
jobs: [{company: Hôtel du Lac, title: Réceptionniste, from_year: 2022, to_year: 2025}, {company: Café Rivoli, title: Serveuse, from_year: 2019, to_year: 2022}]
---
text: "Tom Yarrow\nDriver licence 55018264\n\nWork experience:\nHaulwell Transport (2016 - present)\nLorry Driver\nLong runs to Spain and Italy\nMetro Buses (2010 - 2016)\nBus Driver\nCity Cabs (2007 - 2010)\nTaxi Driver\n\nCertificates:\nDangerous Goods, 2018\n\nOther:\nClean record"
applicant: Tom Yarrow
jobs: [{company: Haulwell Transport, title: Lorry Driver, from_year: 2016}, {company: Metro Buses, title: Bus Driver, from_year: 2010, to_year: 2016}, {company: City Cabs, title: Taxi Driver, from_year: 2007, to_year: 2010}]
certificates: [{name: Dangerous Goods, year: 2018}]
---
text: "Lena Marsh\n\nEDUCATION\nHarlow College, 2022 - 2024\nDiploma in Carpentry\n\nCERTIFICATES\nSite Safety Card\nBuilders' Council\n2024\n\nFirst Aid at Work\nRed Shield\n2023\n\nTOOLS\nRouter (confident)\nTable saw (supervised)"
applicant: Lena Marsh
certificates: [{name: Site Safety Card, issuer: Builders' Council, year: 2024}, {name: First Aid at Work, issuer: Red Shield, year: 2023}]
tools: [Router, Table saw]

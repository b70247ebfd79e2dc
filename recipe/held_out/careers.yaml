title: CV
description: A person's CV or resume.
properties:
  name: {type: [string, "null"]}
  email: {type: [string, "null"]}
  phone: {type: [string, "null"]}
  experience:
    type: array
    description: Employment or work history
    items:
      properties:
        role: {type: [string, "null"]}
        employer: {type: [string, "null"]}
        start_date: &month {type: [string, "null"], pattern: "^[0-9]{4}(-[0-9]{2})?$"}
        end_date: {<<: *month, description: Null if ongoing}
      required: [role, employer, start_date, end_date]
  education:
    type: array
    items:
      properties:
        degree: {type: [string, "null"]}
        school: {type: [string, "null"]}
        start_date: *month
        end_date: *month
      required: [degree, school, start_date, end_date]
  skills: {type: array, items: {type: string}}
  languages: {type: array, items: {type: string}, description: "Spoken, without level"}
required: [name, email, phone, experience, education, skills, languages]
---
text: "Tilda Marsk\n07700 900112\ntilda.marsk@example.org\n\nEXPERIENCE\n\nWard Sister - Fernhill Infirmary\nApril 2020 - Present\nRuns a ward of 28 beds and a team of\n19 nurses\nBrought in bedside handovers\n\nStaff Nurse - Oakmere Hospital\nOctober 2015 - March 2020\nCared for patients after surgery\n\nCare Assistant - Willow Court\nJune 2011 - August 2012\nNight shifts\n\nEDUCATION\n\nBSc Adult Nursing, University of Redmarsh\nSeptember 2012 - July 2015\n\nSKILLS\nWound care\nCannulation\nRota planning\n\nLANGUAGES\nEnglish (native)\nSwedish (good)"
name: Tilda Marsk
email: tilda.marsk@example.org
phone: "07700 900112"
experience: [{role: Ward Sister, employer: Fernhill Infirmary, start_date: "2020-04"}, {role: Staff Nurse, employer: Oakmere Hospital, start_date: "2015-10", end_date: "2020-03"}, {role: Care Assistant, employer: Willow Court, start_date: "2011-06", end_date: "2012-08"}]
education: [{degree: BSc Adult Nursing, school: University of Redmarsh, start_date: "2012-09", end_date: "2015-07"}]
skills: [Wound care, Cannulation, Rota planning]
languages: [English, Swedish]
---
text: "OMAR DESSOUKI\nCivil engineer | +20 100 555 0187 | omar.d@example.com\n\nProfile\nSite engineer with ten years on bridges and roads.\n\nWork Experience\nProject Manager\nDelta Span Contracting, Mansoura\n03/2021 – today\n• Delivered two river crossings on time\n• Managed 60 people\nSite Engineer\nAmal Roads, Cairo\n07/2016 – 02/2021\n• Set out 40 km of highway\nTrainee Engineer\nHelwan Precast\n09/2014 – 06/2016\n\nEducation\nMSc Structural Engineering\nTanta Technical University\n2017 – 2019\nBSc Civil Engineering\nTanta Technical University\n2009 – 2014\n\nSkills\nAutoCAD, Primavera, Surveying, Cost control\n\nLanguages\nArabic, English"
name: OMAR DESSOUKI
email: omar.d@example.com
phone: "+20 100 555 0187"
experience: [{role: Project Manager, employer: Delta Span Contracting, start_date: "2021-03"}, {role: Site Engineer, employer: Amal Roads, start_date: "2016-07", end_date: "2021-02"}, {role: Trainee Engineer, employer: Helwan Precast, start_date: "2014-09", end_date: "2016-06"}]
education: [{degree: MSc Structural Engineering, school: Tanta Technical University, start_date: "2017", end_date: "2019"}, {degree: BSc Civil Engineering, school: Tanta Technical University, start_date: "2009", end_date: "2014"}]
skills: [AutoCAD, Primavera, Surveying, Cost control]
languages: [Arabic, English]
---
text: "Curriculum vitae\nJoren Pell\n\nEMPLOYMENT\n2019 - 2024  Head Gardener, Stanwick Hall\n2013 - 2019  Gardener, Lowther Parks Trust\n2011 - 2013  Nursery Hand, Greenstock Ltd\n2009 - 2011  Labourer, Pell & Sons\n\nEDUCATION\n2012  Diploma in Horticulture, Askam College\n\nINTERESTS\nBees, fell running\n\nREFERENCES\nAnn Birk, Estate Manager, Stanwick Hall"
name: Joren Pell
experience: [{role: Head Gardener, employer: Stanwick Hall, start_date: "2019", end_date: "2024"}, {role: Gardener, employer: Lowther Parks Trust, start_date: "2013", end_date: "2019"}, {role: Nursery Hand, employer: Greenstock Ltd, start_date: "2011", end_date: "2013"}, {role: Labourer, employer: Pell & Sons, start_date: "2009", end_date: "2011"}]
education: [{degree: Diploma in Horticulture, school: Askam College, end_date: "2012"}]
---
text: "Nadia Korhonen\nSeattle, WA\n(206) 555-0143\nnadia@example.net\n\nEDUCATION\nPuget State University  Tacoma, WA\nBachelor of Arts in Marketing  Aug 2014 - May 2018\nGPA 3.6\n\nPROFESSIONAL EXPERIENCE\nBrightwick Foods  Seattle, WA\nBrand Manager  Feb 2022 - Current\n- Launched four products in 2023\n- Grew sales by 30%\n\nTallpine Media  Portland, OR\nMarketing Associate  Jul 2018 - Jan 2022\n- Wrote campaigns for regional banks\n\nSKILLS\nAnalytics: SQL, Looker, Excel\nDesign: Figma, InDesign"
name: Nadia Korhonen
email: nadia@example.net
phone: "(206) 555-0143"
experience: [{role: Brand Manager, employer: Brightwick Foods, start_date: "2022-02"}, {role: Marketing Associate, employer: Tallpine Media, start_date: "2018-07", end_date: "2022-01"}]
education: [{degree: Bachelor of Arts in Marketing, school: Puget State University, start_date: "2014-08", end_date: "2018-05"}]
skills: [SQL, Looker, Excel, Figma, InDesign]
---
text: "Prof. Henrik Aulin\nDepartment of Geology\n\nPOSITIONS HELD\nProfessor of Geology\nUniversity of Norrvik | Sweden | 2012 – present\nReader\nSouthmoor University | UK | 2004–2012\nResearch Fellow\nInstitute of Polar Studies | 1999-2004\nEDUCATION\nPhD in Glaciology\nUniversity of Norrvik | 1994-1999\nThesis: \"Meltwater under thin ice\"\nMSc in Earth Science\nKiruna College | 1989-1994\nPUBLICATIONS\n1. Aulin, H. (2021). Ice and Stone. Norrvik Press.\n2. Aulin, H. & Roe, P. (2015). Moraines revisited. Polar Notes 12.\nAWARDS\nLinde Medal, Nordic Academy, 2018\nLANGUAGES\nSwedish (Native), English (Fluent), Finnish (Reading only)"
name: Henrik Aulin
experience: [{role: Professor of Geology, employer: University of Norrvik, start_date: "2012"}, {role: Reader, employer: Southmoor University, start_date: "2004", end_date: "2012"}, {role: Research Fellow, employer: Institute of Polar Studies, start_date: "1999", end_date: "2004"}]
education: [{degree: PhD in Glaciology, school: University of Norrvik, start_date: "1994", end_date: "1999"}, {degree: MSc in Earth Science, school: Kiruna College, start_date: "1989", end_date: "1994"}]
languages: [Swedish, English, Finnish]
---
text: "Lebenslauf\nKatrin Oberhof\nTelefon 0171 5550 214\nk.oberhof@example.de\n\nBERUFSERFAHRUNG\n05/2019 - heute\nEinkaufsleiterin, Rhenus Werkzeuge GmbH\nVerantwortung für 14 Lieferanten\n\n09/2014 - 04/2019\nEinkäuferin, Maintal Metall AG\n\nAUSBILDUNG\n10/2010 - 07/2014\nBachelor Betriebswirtschaft, Hochschule Aschau\n\nKENNTNISSE\nSAP, Excel, Verhandlung\n\nSPRACHEN\nDeutsch, Englisch"
name: Katrin Oberhof
email: k.oberhof@example.de
phone: "0171 5550 214"
experience: [{role: Einkaufsleiterin, employer: Rhenus Werkzeuge GmbH, start_date: "2019-05"}, {role: Einkäuferin, employer: Maintal Metall AG, start_date: "2014-09", end_date: "2019-04"}]
education: [{degree: Bachelor Betriebswirtschaft, school: Hochschule Aschau, start_date: "2010-10", end_date: "2014-07"}]
skills: [SAP, Excel, Verhandlung]
languages: [Deutsch, Englisch]
---
text: "# Devon Achebe\n\ndevon.achebe@example.com · 415.555.0166\n\n## Skills\n- Rust\n- Terraform\n- Linux networking\n- Incident response\n\n## Experience\n\nSite Reliability Engineer at Cobalt Harbor (Jan 2023 - now)\nOn call for the payments platform.\n\nSystems Administrator at Mesa County Schools (Jun 2019 - Dec 2022)\nMoved 40 servers to the cloud.\n\nHelp Desk Technician at Fixwell (Mar 2018 - May 2019)\n\n## Projects\nPacketloom, a traffic viewer (2021)\n\n## Education\nAssociate of Science, Mesa Community College (2018)"
name: Devon Achebe
email: devon.achebe@example.com
phone: "415.555.0166"
experience: [{role: Site Reliability Engineer, employer: Cobalt Harbor, start_date: "2023-01"}, {role: Systems Administrator, employer: Mesa County Schools, start_date: "2019-06", end_date: "2022-12"}, {role: Help Desk Technician, employer: Fixwell, start_date: "2018-03", end_date: "2019-05"}]
education: [{degree: Associate of Science, school: Mesa Community College, end_date: "2018"}]
skills: [Rust, Terraform, Linux networking, Incident response]
---
text: "Lucia Ferrante\n\nSchool leaver looking for a first job in a shop.\n\nEducation:\nA levels, Castlegate Sixth Form, 2022 to 2024\nGCSEs, Castlegate High School, 2017 to 2022\n\nSkills:\nCash handling; First aid; Word\n\nLanguages:\nEnglish - native\nItalian - fluent\nFrench - basic\n\nHobbies:\nNetball\n\n7700900431\nlucia.f@example.com"
name: Lucia Ferrante
email: lucia.f@example.com
phone: "7700900431"
education: [{degree: A levels, school: Castlegate Sixth Form, start_date: "2022", end_date: "2024"}, {degree: GCSEs, school: Castlegate High School, start_date: "2017", end_date: "2022"}]
skills: [Cash handling, First aid, Word]
languages: [English, Italian, French]
---
text: "Rafael Quint\nLawyer\n\nCAREER\nPartner | Quint Ardley LLP | Sept 2018 – Present\nAdvises ship owners on charter disputes and\ninsurance claims worth up to $20M\nSenior Associate | Marlow Finch | Jan 2012 – Aug 2018\nLed arbitrations in London and Singapore\nAssociate | Marlow Finch | Sept 2008 – Dec 2011\nTrainee Solicitor | Dunne & Co | Sept 2006 – Aug 2008\n\nEDUCATION\nLLM – Maritime Law, Solent Bay University\n2005 – 2006\nDistinction\n\nLLB, University of Eastleigh\n2002 – 2005\n\nMEMBERSHIPS\nMaritime Arbitrators Society, since 2015\n\nCONTACT\nLondon\n+44 20 7946 0321\nrq@example.com"
name: Rafael Quint
email: rq@example.com
phone: "+44 20 7946 0321"
experience: [{role: Partner, employer: Quint Ardley LLP, start_date: "2018-09"}, {role: Senior Associate, employer: Marlow Finch, start_date: "2012-01", end_date: "2018-08"}, {role: Associate, employer: Marlow Finch, start_date: "2008-09", end_date: "2011-12"}, {role: Trainee Solicitor, employer: Dunne & Co, start_date: "2006-09", end_date: "2008-08"}]
education: [{degree: LLM – Maritime Law, school: Solent Bay University, start_date: "2005", end_date: "2006"}, {degree: LLB, school: University of Eastleigh, start_date: "2002", end_date: "2005"}]
---
text: "I am Wen Talbot, and I have been a baker for most of my life. From 2010 to 2016 I was an apprentice baker at Crust & Crumb. In March 2016 I became head baker at The Flour Loft, where I still work. I earned a Certificate in Patisserie at Dunmore College in 2012. I speak English and Mandarin. Call me on 555 014 2290."
name: Wen Talbot
phone: "555 014 2290"
experience: [{role: apprentice baker, employer: Crust & Crumb, start_date: "2010", end_date: "2016"}, {role: head baker, employer: The Flour Loft, start_date: "2016-03"}]
education: [{degree: Certificate in Patisserie, school: Dunmore College, end_date: "2012"}]
languages: [English, Mandarin]
---
text: "سلمى الحداد\n0551234987\nsalma.h@example.com\n\nالخبرات\nمديرة مبيعات - شركة الواحة للتجارة\nيناير 2020 - حتى الآن\n\nمندوبة مبيعات - مؤسسة النخيل\nمارس 2016 - ديسمبر 2019\n\nالتعليم\nبكالوريوس إدارة أعمال - جامعة الساحل\n2011 - 2015\n\nاللغات\nالعربية، الإنجليزية"
name: سلمى الحداد
email: salma.h@example.com
phone: "0551234987"
experience: [{role: مديرة مبيعات, employer: شركة الواحة للتجارة, start_date: "2020-01"}, {role: مندوبة مبيعات, employer: مؤسسة النخيل, start_date: "2016-03", end_date: "2019-12"}]
education: [{degree: بكالوريوس إدارة أعمال, school: جامعة الساحل, start_date: "2011", end_date: "2015"}]
languages: [العربية, الإنجليزية]
---
text: "Ines Varga\nProduct designer\n\nDesigner with 9 years of experience in health apps and\ndesign systems.\n\nWORK HISTORY\n\nLumen Health\nLead Designer\nNovember 2021 – Present\nBuilt a design system used by 12 teams\nHired and coached three designers\n\nPaperkite Studio\nInteraction Designer\nFebruary 2017 – October 2021\nDesigned booking flows for airlines\nRan weekly tests with users\n\nFreelance\nGraphic Designer\nMay 2015 – January 2017\n\nEDUCATION\n\nBudavar School of Art\nBA Visual Communication\n2011 – 2015\n\nSKILLS\nResearch\nUser interviews\nUsability testing\nTools\nFigma, Sketch, Framer\nAfter Effects\nCERTIFICATES\nAccessibility Specialist, 2022\nLANGUAGES\nHungarian (Native)\nEnglish (C2)\nSpanish (B1)"
name: Ines Varga
experience: [{role: Lead Designer, employer: Lumen Health, start_date: "2021-11"}, {role: Interaction Designer, employer: Paperkite Studio, start_date: "2017-02", end_date: "2021-10"}, {role: Graphic Designer, employer: Freelance, start_date: "2015-05", end_date: "2017-01"}]
education: [{degree: BA Visual Communication, school: Budavar School of Art, start_date: "2011", end_date: "2015"}]
skills: [User interviews, Usability testing, Figma, Sketch, Framer, After Effects]
languages: [Hungarian, English, Spanish]
---
text: "Name: Kofi Brandt\nE-mail: kbrandt@example.org\nStaff number: 20481177\n\nExperience\n• Forklift Driver, Portside Freight (2021-2025)\n• Warehouse Operative, Boxwell Storage (2018-2021)\n• Shelf Stacker, Dailymart (2017)\n\nLicences\n• Counterbalance truck, 2021\n\nSkills: stock counts, loading, scanners\nLanguages: English, Twi"
name: Kofi Brandt
email: kbrandt@example.org
experience: [{role: Forklift Driver, employer: Portside Freight, start_date: "2021", end_date: "2025"}, {role: Warehouse Operative, employer: Boxwell Storage, start_date: "2018", end_date: "2021"}, {role: Shelf Stacker, employer: Dailymart, start_date: "2017", end_date: "2017"}]
skills: [stock counts, loading, scanners]
languages: [English, Twi]
---
text: "MAYA OSTROW\nmaya.ostrow@example.com  |  617-555-0119  |  Boston, MA\nSUMMARY\nTeacher of mathematics, certified for grades 5 to 12.\nEXPERIENCE\nMathematics Teacher, Alder Middle School  2019 – Present\n• Raised pass rates from 61% to 83%\n• Coach of the chess club\nTeaching Assistant, Bayview Academy  2017 – 2019\n• Supported pupils with dyslexia\nVOLUNTEERING\nTutor, Homework House  2015 – 2017\nEDUCATION\nMaster of Education, Charles River College  2019\nBS in Mathematics, Berkshire University  2016\nSKILLS\nLesson planning • Desmos • Classroom management"
name: MAYA OSTROW
email: maya.ostrow@example.com
phone: 617-555-0119
experience: [{role: Mathematics Teacher, employer: Alder Middle School, start_date: "2019"}, {role: Teaching Assistant, employer: Bayview Academy, start_date: "2017", end_date: "2019"}]
education: [{degree: Master of Education, school: Charles River College, end_date: "2019"}, {degree: BS in Mathematics, school: Berkshire University, end_date: "2016"}]
skills: [Lesson planning, Desmos, Classroom management]
---
text: "Noor Haddix\nnoor.haddix@example.com\n\nOBJECTIVE\nGraduate seeking a trainee post in accounting or\naudit, from autumn 2025.\n\nEDUCATION\nMSc Accounting\nLakemont University\nOctober 2024 - September 2025\n\nBA Economics\nRedcliff College\nOctober 2020 - June 2024\n\nPROJECTS\nA budget tool for student clubs (2023)\n\nSKILLS\n- Bookkeeping\n- Excel"
name: Noor Haddix
email: noor.haddix@example.com
education: [{degree: MSc Accounting, school: Lakemont University, start_date: "2024-10", end_date: "2025-09"}, {degree: BA Economics, school: Redcliff College, start_date: "2020-10", end_date: "2024-06"}]
skills: [Bookkeeping, Excel]
---
text: "Felix Oduya\n\nEXPERIENCE\nBarista, Bean There, May 2023 - Present\nWaiter, The Anchor Inn, June 2021 - April 2023\nKitchen Porter, The Anchor Inn, Jan - May 2021\n\nLANGUAGES\nEnglish (fluent), Swahili (native), French (a little)\n\nINTERESTS\nFootball, Cooking, Chess"
name: Felix Oduya
experience: [{role: Barista, employer: Bean There, start_date: "2023-05"}, {role: Waiter, employer: The Anchor Inn, start_date: "2021-06", end_date: "2023-04"}, {role: Kitchen Porter, employer: The Anchor Inn, start_date: "2021-01", end_date: "2021-05"}]
languages: [English, Swahili, French]
---
text: "Sana Virk | 5550198822\n\nEducation\nBEng Mechanical Engineering | Ashgrove University | 2021 - 2025\nHigh School Diploma | Linden School | 2021\n\nAwards\nDean's List | Ashgrove University | 2023\nRobotics Prize | Northern League | 2020\n\nLanguages\nPunjabi: native\nEnglish: fluent\nGerman: A2"
name: Sana Virk
phone: "5550198822"
education: [{degree: BEng Mechanical Engineering, school: Ashgrove University, start_date: "2021", end_date: "2025"}, {degree: High School Diploma, school: Linden School, end_date: "2021"}]
languages: [Punjabi, English, German]
---
text: "Marta Ilves, marta.ilves@example.org\n\nSince 2021 I have been the manager of Harbour Books, a shop\nwith six staff. Before that I was a bookseller at Page & Quill\nfrom 2015 until 2021, and for two years, 2013 to 2015, a\nlibrary assistant with Tarn City Library.\n\nI finished a BA in Literature at Tarn University in 2013. I am\ngood at buying, window displays and events. I speak\nEstonian and English, and some Finnish."
name: Marta Ilves
email: marta.ilves@example.org
experience: [{role: manager, employer: Harbour Books, start_date: "2021"}, {role: bookseller, employer: Page & Quill, start_date: "2015", end_date: "2021"}, {role: library assistant, employer: Tarn City Library, start_date: "2013", end_date: "2015"}]
education: [{degree: BA in Literature, school: Tarn University, end_date: "2013"}]
skills: [buying, window displays, events]
languages: [Estonian, English, Finnish]
---
text: "كريم منصور\nالهاتف: 01005550123\n\nالمؤهلات الدراسية\nماجستير هندسة كهربائية، جامعة الوادي، 2018\nبكالوريوس هندسة، جامعة الوادي، 2014\n\nالخبرة العملية\nمهندس صيانة، مصنع النور للكابلات (يونيو 2018 - الآن)\nصيانة خطوط الإنتاج\nفني كهرباء، ورشة الأمل (2014 - 2018)\n\nالمهارات\nالتحكم الآلي، قراءة المخططات، AutoCAD\n\nاللغات\nالعربية (اللغة الأم)، الفرنسية (جيد)"
name: كريم منصور
phone: "01005550123"
experience: [{role: مهندس صيانة, employer: مصنع النور للكابلات, start_date: "2018-06"}, {role: فني كهرباء, employer: ورشة الأمل, start_date: "2014", end_date: "2018"}]
education: [{degree: ماجستير هندسة كهربائية, school: جامعة الوادي, end_date: "2018"}, {degree: بكالوريوس هندسة, school: جامعة الوادي, end_date: "2014"}]
skills: [التحكم الآلي, قراءة المخططات, AutoCAD]
languages: [العربية, الفرنسية]
---
text: "Pablo Arrieta\nMadrid\n612 555 019\n\nEXPERIENCIA\nJefe de obra – Construcciones Almar\nenero de 2020 – actualidad\nAparejador – Obras del Norte\nmayo de 2014 – diciembre de 2019\n\nFORMACIÓN\nGrado en Edificación – Universidad del Tajo\n2009 – 2013\n\nIDIOMAS\nEspañol (nativo)\nInglés (B2)"
name: Pablo Arrieta
phone: "612 555 019"
experience: [{role: Jefe de obra, employer: Construcciones Almar, start_date: "2020-01"}, {role: Aparejador, employer: Obras del Norte, start_date: "2014-05", end_date: "2019-12"}]
education: [{degree: Grado en Edificación, school: Universidad del Tajo, start_date: "2009", end_date: "2013"}]
languages: [Español, Inglés]
---
text: "Yuki Brandvold\n\nAbout me\nPharmacist who likes to teach.\n\nExperience\n\nHospital Pharmacist\nNordby Hospital, Oslo\nAug 2019 – Present\n\nCommunity Pharmacist\nApotek Vest, Bergen\nCovered three branches at weekends.\n\nPharmacy Intern\nApotek Vest, Bergen\nJan 2016 – Jun 2016\n\nCourses\nClinical Nutrition, 2022\nTravel Medicine, 2020\n\nTechnical Skills\nDispensing, Compounding, Dose checks,\nVaccination\n\nSoft Skills\nTeaching\nCalm under pressure"
name: Yuki Brandvold
experience: [{role: Hospital Pharmacist, employer: Nordby Hospital, start_date: "2019-08"}, {role: Community Pharmacist, employer: Apotek Vest}, {role: Pharmacy Intern, employer: Apotek Vest, start_date: "2016-01", end_date: "2016-06"}]
skills: [Dispensing, Compounding, Dose checks, Vaccination, Teaching, Calm under pressure]
---
text: "Anouk Feld\n\nEDUCATION\nMA - Museum Studies, Leyburn University\n2019 - 2020\nModules: Collections, Ethics, Display\nBA - History, Leyburn University\n2015 - 2018\nDiploma (Foundation), Ferry Road College\n2014 - 2015\n\nLeeds, UK\n113496018\nanouk@example.org\n\nSKILLS\nCollections\nCataloguing, Labelling, Packing,\nLoans\nPest control\nSoftware\nAdlib, MS Word, Excel, R\nPhotoshop\nWith the public\nGuided tours\nSchool workshops\nWriting for display\n\nLANGUAGES\nDutch, English"
name: Anouk Feld
email: anouk@example.org
phone: "113496018"
education: [{degree: MA - Museum Studies, school: Leyburn University, start_date: "2019", end_date: "2020"}, {degree: BA - History, school: Leyburn University, start_date: "2015", end_date: "2018"}, {degree: Diploma (Foundation), school: Ferry Road College, start_date: "2014", end_date: "2015"}]
skills: [Cataloguing, Labelling, Packing, Loans, Pest control, Adlib, MS Word, Excel, R, Photoshop, Guided tours, School workshops, Writing for display]
languages: [Dutch, English]
---
text: "Idris Vale\n48812093\n\nSKILLS\nWelding: MIG, TIG, Stick,\nBrazing\nMachines: Lathe, Mill, CNC, Press brake\nDrawing: CAD, GD&T\nOther: Rigging, Forklift, First aid,\nInspection, 5S\n\nEDUCATION\nHNC – Fabrication, Deeside College (2016 – 2018)\nMerit in every unit\nNVQ Level 3 (Engineering)\nDeeside College | 2013 – 2016\nProject: \"A folding trailer\"\nCertificate in Safety\nWorkwise Training | 2012"
name: Idris Vale
phone: "48812093"
education: [{degree: HNC – Fabrication, school: Deeside College, start_date: "2016", end_date: "2018"}, {degree: NVQ Level 3 (Engineering), school: Deeside College, start_date: "2013", end_date: "2016"}, {degree: Certificate in Safety, school: Workwise Training, end_date: "2012"}]
skills: [MIG, TIG, Stick, Brazing, Lathe, Mill, CNC, Press brake, CAD, GD&T, Rigging, Forklift, First aid, Inspection, 5S]

description: A student's transcript.
properties:
  student: {type: string}
  school: {type: [string, "null"]}
  courses:
    type: array
    items:
      properties:
        title: {type: string}
        teacher: {type: [string, "null"]}
        grade: {type: [string, "null"]}
        credits: {type: [number, "null"]}
      required: [title, teacher, grade, credits]
  clubs: {type: array, items: {type: string}}
required: [student, school, courses, clubs]
---
text: "Westbrook College\nStudent: Hana Lind\n\nCourse             Credits   Grade\nLinear Algebra     6         A\nOrganic Chemistry  4         B+\nFrench II          3         A-\nTotal credits      13\n\nClubs: chess, rowing, debate"
student: Hana Lind
school: Westbrook College
courses: [{title: Linear Algebra, grade: A, credits: 6}, {title: Organic Chemistry, grade: B+, credits: 4}, {title: French II, grade: A-, credits: 3}]
clubs: [chess, rowing, debate]
---
text: "Transcript of Samir Vale\n\nCOURSES\nWorld History\nTeacher: Ms Okafor\nGrade: 82\n\nPhysics\nTeacher: Mr Lund\nGrade: 74\n\nCLUBS\n- Drama society\n- Robotics"
student: Samir Vale
courses: [{title: World History, teacher: Ms Okafor, grade: "82"}, {title: Physics, teacher: Mr Lund, grade: "74"}]
clubs: [Drama society, Robotics]
---
text: "Name | Eli Navarro\nSchool | Ridge High\n\nTitle | Teacher | Grade\nBiology | Dr Amis | B\nArt | | A\nGeometry | Mrs Toll | C"
student: Eli Navarro
school: Ridge High
courses: [{title: Biology, teacher: Dr Amis, grade: B}, {title: Art, grade: A}, {title: Geometry, teacher: Mrs Toll, grade: C}]

# maker | keys | descriptions | options
cv:
  name: string | full_name candidate_name candidate applicant_name nom_complet nombre_completo | The candidate's full name; Name of the person; Full name | chance=0.8 group=name
  first_name: string | given_name forename vorname prenom | Given name; The candidate's first name | chance=0.1
  last_name: string | surname family_name nachname | Family name; The candidate's surname | chance=0.1
  headline: string | tagline professional_headline profile_title | The title under the candidate's name; Headline at the top of the CV, if any | chance=0.12
  email: string | email_address e_mail contact_email mail correo | Email address; The candidate's email | chance=0.45
  phone: string | phone_number mobile telephone contact_number telefon | Phone number as written; The candidate's phone | chance=0.35
  location: string | residence based_in current_location | Where the candidate lives, as written; The candidate's location | chance=0.2 group=place
  city: string | town city_of_residence home_city ville wohnort ciudad | City where the candidate lives; Home city only; City, without region or country | chance=0.5 group=place
  country: string | country_of_residence pays land | Country of residence, if stated; The country in the contact details | chance=0.1
  linkedin: string | linkedin_url linkedin_profile | LinkedIn address; Link to the LinkedIn profile | chance=0.08
  date_of_birth: date | dob birth_date born geburtsdatum | Date of birth; When the candidate was born | chance=0.08
  work_experience: object title employer job_location job_city start_year end_year is_current | jobs experience positions employment work_history roles career berufserfahrung experiencia | Jobs held; Every position, in the order listed; Work history | list group=jobs chance=0.75
  experience: object title employer job_location start_date end_date is_current | jobs work_experience positions employment work_history roles experiences | Jobs held; One entry per role; Professional experience | list group=jobs chance=0.3
  employment_history: object title employer start_month end_month | jobs work_experience positions work | Jobs held; All positions | list group=jobs chance=0.12
  jobs: object title employer job_location period | work_experience positions experience roles | Jobs held; Each job in the CV | list group=jobs chance=0.2
  employers: string | companies companies_worked_at organizations employer_names | Each employer once; Names of the companies worked for, without repeats | list chance=0.1
  job_titles: string | titles designations positions_held | The title of each job; Job titles, one per job | list chance=0.06
  education: object degree school graduation_year study_start grade | degrees studies qualifications education_history academic_background schooling formation ausbildung | Education entries; Degrees and schools; Studies, in the order listed | list group=education chance=0.7
  degrees: object degree_type field_of_study school graduation_year grade | education studies qualifications academics | Education entries; Each qualification and where it was earned | list group=education chance=0.25
  schools: string | institutions schools_attended educational_institutions | Names of the schools and universities attended | list group=education chance=0.06
  skills: string | skill_list competencies key_skills skill_set expertise kenntnisse competences habilidades | Skills listed; Items of the skills section; Skill names, without years or levels | list chance=0.55
  languages: string | spoken_languages languages_known sprachen idiomas langues | Languages spoken, names only; Human languages listed | list group=languages chance=0.22
  language_skills: object language level | languages spoken_languages | Languages with their levels | list group=languages chance=0.08
  certifications: string | certificates certs professional_certifications | Names of certifications; Professional certificates held | list chance=0.18
  job_count: int | number_of_jobs num_positions positions_count | How many positions are listed; Number of jobs in the work history | chance=0.08
  latest_employer: string | most_recent_employer last_company latest_company | Employer of the most recent job; The current or last employer | chance=0.15
  latest_title: string | most_recent_title last_position latest_role | Title of the most recent job; The current or last job title | chance=0.12
members:
  title: string | job_title position role designation poste puesto | Job title; The position held; Title as written | chance=0.95
  employer: string | company organization company_name organisation firm employer_name entreprise arbeitgeber | Employer's name; Company, without its location; Name of the organisation | chance=0.95
  job_location: string | location place work_location | Where the job was, as written; Location of the job | chance=0.2 group=place
  job_city: string | city town | City of the job, without region or country; The city alone | chance=0.2 group=place
  start_year: year | from_year year_started year_from since_year | Year the job began; Start year
  end_year: year | to_year year_ended year_to until_year | Year the job ended, null if ongoing; End year. Empty for a current job
  start_date: string | start from started date_from | Start as written; When the job began, as printed
  end_date: string | end to until date_to | End as written, null if ongoing; When the job ended. Null for a current job | described
  start_month: text | start start_date from | Start as YYYY-MM, or YYYY if no month is given | described chance=1
  end_month: text | end end_date to | End as YYYY-MM, or YYYY if no month is given. Null if ongoing | described chance=1
  period: string | dates date_range time_period | The dates as written; Period of employment, as printed
  is_current: bool | current ongoing currently_working still_employed | Whether the person still holds the job; True if ongoing | chance=0.65
  degree: string | qualification degree_name diploma degree_title abschluss | Degree with its subject, as written; The qualification earned; Name of the degree | chance=0.95
  degree_type: string | degree qualification award | The degree without its subject; Type of degree, such as BSc | chance=1
  field_of_study: string | major subject field discipline specialization | Subject studied; The major | chance=1
  school: string | institution university college school_name institute institution_name | Name of the school or university; Institution, without its location | chance=0.95
  graduation_year: year | year end_year year_completed completion_year year_of_passing | Year of graduation; Year the studies ended | chance=0.7
  study_start: year | start_year from_year year_started | Year the studies began | chance=0.2
  grade: string | gpa score result marks | Grade or GPA as written; Final mark | chance=0.15
  language: string | name language_name | The language | chance=1
  level: string | proficiency fluency | Level as written | chance=1

# Columns whose name says what they hold. The first match counts.
# Each is matched against the end of the path, its words joined by `_`. NO stands for id, number, no, num and the like.
USER: user_?name|login|screen_?name|nick_?name|user_handle|^record_owner
LOCATION: (?:city|town|village|county|district|locality|municipality|suburb|birth_?place|hometown|ville)(?:_name)?
ORGANIZATION: employer(?:_name)?
PERSON: >-
  (?:first|last|full|middle|given|family|maiden|legal|sur|fore|f|l)_?name|^(?:name|nom|prenom)|name_(?:family|given)
  |(?:patient|practitioner|person|contact)_name_text|next_of_kin|(?:created|approved|reviewed|signed|updated)_by
  |(?:customer|patient|employee|client|member|person|contact|owner|author|manager|assignee|doctor|physician|holder
  |student|recipient|sender|guardian|spouse)(?:_name)?
STREET_ADDRESS: (?:street|address_line|(?:^|home_|street_|postal_|billing_|shipping_|mailing_)address)(?:_?[12])?
POSTAL_CODE: zip(?:_?code)?|post(?:al)?_?code
PHONE_NUMBER: (?:phone|telephone|tel|mobile|cell|fax|msisdn)(?:_(?:NO|\d))?|telecom_value
US_SSN: ssn|social_security(?:_NO)?
MEDICAL_RECORD_NUMBER: >-
  mrn|(?:medical|health|hospital|patient|med)_rec(?:ord)?(?:_NO)?|(?:patient|pat|pt|chart|hospital|nhs)_?NO|empi|csn
  |(?:encounter|visit|admission|accession|specimen|prescription|rx)_(?:number|no|num|nbr)|patient_identifier_value
HEALTH_PLAN_NUMBER: >-
  (?:insurance|health_plan|beneficiary|subscriber|member|insured|medicare|medicaid|enrollee)_?NO|mbi|hicn
  |policy_(?:number|no|num|nbr)
ACCOUNT_NUMBER: (?:account|acct|acc|loyalty|loyalty_card|membership|frequent_flyer)_?(?:number|no|num|nbr)|bank_account
VEHICLE_ID: >-
  (?:licen[sc]e|number|registration|vehicle|car)_?plate(?:_NO)?|^plate(?:_NO)?|plate_number|vin(?:_NO)?|vrm|kennzeichen
  |(?:vehicle|car|chassis)_(?:NO|reg|registration)|^registration|immatriculation
LICENCE_NUMBER: >-
  (?:licen[sc]e|lic|certificate|cert|permit|dl|dea)_?NO|(?:driver_?s?|driving|medical|nursing)_licen[sc]e|npi|^drivers
DEVICE_ID: >-
  serial(?:_NO)?|(?:device|implant|pacemaker|hardware|advertising|android)_(?:NO|sn|uuid)|imei|imsi|iccid|meid|idf[av]
  |[ag]aid|udid?|^sn
PERSONAL_NUMBER: >-
  (?:employee|staff|badge|student|payroll|personnel|tax|taxpayer|national|voter|citizen)_?NO|emp_NO|passport(?:_NO)?
  |claim_(?:number|no|num)|(?:person|practitioner)_identifier_value
BIOMETRIC: >-
  (?:biometrics?|finger_?prints?|voice_?print|face_?print|palm_?print|retina|iris)(?:_(?:data|template|scan|code|image|id))?
  |(?:face|facial|voice)_(?:embedding|encoding|template|vector|scan|geometry)
PHOTOGRAPH: >-
  (?:^|patient_|profile_|user_|id_|passport_|employee_)photo(?:graph)?(?:_(?:url|uri|path|file|data))?
  |(?:selfie|headshot|mugshot|portrait|(?:face|profile)_(?:image|picture|pic))(?:_(?:url|uri|path|file))?
RECORD_KEY: (?:customer|user|client|account|person|participant|subject|encounter|visit|claim)_?NO
DATE_TIME: >-
  do[bds]|(?:birth|death)?date|dt|birth_?day|date_of_[a-z]+|joined|born|died|hired|admitted|discharged|[a-z]+ed_on
AGE: age(?:_(?:years|yrs|at_[a-z]+))?
GENETIC: (?:genetics?|genotypes?|genomes?|genomic|genes?|dna|brca|apoe|hla|snp|rsid|allele|haplotype|karyotype)(?:_\w+)?
NRP: >-
  (?:religion|religious|faith|denomination|ethnicity|ethnic|racial|caste|sexual|sexuality|sex_life|gender_identity|lgbtq?
  |political|trade_union|labou?r_union|union_(?:member|membership|dues|name|status|affiliation)|party_(?:affiliation|membership)
  |voted_for|voting_intention|konfession)(?:_\w+)?|race|^union
HEALTH: >-
  (?:hiv|aids|hepatitis|std_(?:status|test|result)|sti|diagnos[ie]s|dx|icd|snomed|diseases?|illness|cancer|tumou?r|diabetes
  |diabetic|hypertension|asthma|depression|psychiatric|mental_health|disability|pregnant|pregnancy|allerg(?:y|ies)
  |medications?|symptoms?|comorbidit(?:y|ies)|substance_(?:ab)?use|blood_(?:type|group|pressure)|medical_(?:condition|history)
  |health_condition|vaccination|vaccine|viral_load|covid|sick_leave|smoker|smoking|bmi|cause_of_death)(?:_\w+)?

# Columns whose name says what they hold, so that a value with no telling shape is still found. The first match counts.
# `column` is matched against the end of the path, its words joined by `_`, and `value` against the whole value.
- category: USER
  column: user_?name|login|screen_?name|nick_?name|user_handle
  value: '[^\W\d_]+(?:[._-][^\W\d_]+)?\d{0,2}'
- category: LOCATION
  column: (?:city|town|village|county|district|locality|municipality|suburb|birth_?place|hometown|ville)(?:_name)?
  value: &words '[^\W\d_]{2,}(?:[ .,''’-]+[^\W\d_]+){0,5}\.?|[^\W\d_][.''’] ?[^\W\d_]{2,}(?:[ -][^\W\d_]+){0,3}'
- category: ORGANIZATION
  column: employer(?:_name)?
  value: *words
- category: PERSON
  column: >-
    (?:first|last|full|middle|given|family|maiden|legal|sur|fore|f|l)_?name|^(?:name|nom|prenom)|name_(?:family|given)
    |(?:patient|practitioner|person|contact)_name_text|next_of_kin|(?:created|approved|reviewed|signed|updated)_by
    |(?:customer|patient|employee|client|member|person|contact|owner|author|manager|assignee|doctor|physician|holder
    |student|recipient|sender|guardian|spouse)(?:_name)?
  value: *words
- category: STREET_ADDRESS
  column: (?:street|address_line|(?:^|home_|street_|postal_|billing_|shipping_|mailing_)address)(?:_?[12])?
  value: '\d{1,5}[A-Za-z]?,? [^\W\d_]{2,}.{2,120}|[^\W\d_][^@:/]{4,60} \d{1,4}[A-Za-z]?(?:, .*)?'
- category: POSTAL_CODE
  column: zip(?:_?code)?|post(?:al)?_?code
  value: '\d{5}(?:-\d{4})?|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d|\d{4} ?[A-WYZ]{2}'
- category: PHONE_NUMBER
  column: (?:phone|telephone|tel|mobile|cell|fax|msisdn)(?:_(?:number|no|num|\d))?|telecom_value
  value: '\+?(?:[ ().-]*\d){7,15}(?: ?(?:x|ext\.?) ?\d{1,6})?'
- category: US_SSN
  column: ssn|social_security(?:_number|_no)?|patient_identifier_value
  value: '\d{3}[ .-]?\d\d[ .-]?\d{4}'
- category: MEDICAL_RECORD_NUMBER
  column: mrn|medical_record(?:_number|_no)?
  value: '(?:MRN|[A-Z]{1,2})?-?\d[\d-]{4,14}'
- category: HEALTH_PLAN_NUMBER
  column: (?:insurance|health_plan|beneficiary|subscriber)_(?:member_)?(?:number|no)|insurance_id
  value: '[A-Z]{0,4}-?\d[\d-]{5,14}'
- category: DATE_TIME
  column: dob|(?:birth)?date|birth_?day|date_of_[a-z]+|joined|born|admitted|discharged|[a-z]+ed_on
  value: '(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d|[0-3]\d[0-3]\d(?:19|20)\d\d|[1-4]\d{4}' # the last, a spreadsheet's serial
- category: AGE
  column: age(?:_years)?
  value: '9[1-9]|1[01]\d'
- category: NRP
  column: religion|ethnicity|race|ethnic_(?:group|origin)|sexual_orientation|political_(?:party|affiliation|opinion)
  value: *words

# What the fields of HL7 version 2.5 hold, each as the name that a column would have. Any other is scanned as it is.
# A field is one of `types`, which names its components, or else the name of its first component.
types:
  NAME: {1: last_name, 2: first_name, 3: middle_name}
  STAFF: {1: staff_id, 2: last_name, 3: first_name, 4: middle_name}
  ADDRESS: {1: street_address, 2: street_address, 3: city, 4: state, 5: zip, 6: country, 9: county}
  PHONE: {1: phone, 4: email, 7: phone, 12: phone}
  DIAGNOSIS: {1: diagnosis_code, 2: diagnosis}
  PROCEDURE: {1: procedure_code, 2: procedure}
  MEDICINE: {1: medication_code, 2: medication}
  TERM: {2: code_text, 5: code_text}
fields:
  MSH: {3: product, 4: company, 5: product, 6: company, 7: date, 10: message_id, 12: version}
  EVN: {2: date, 3: date, 5: STAFF, 6: date}
  PID:
    {2: patient_id, 3: patient_id, 4: patient_id, 5: NAME, 6: NAME, 7: birth_date, 9: NAME, 10: race, 11: ADDRESS,
     12: county, 13: PHONE, 14: PHONE, 17: religion, 18: account_number, 19: ssn, 20: drivers_license, 21: patient_id,
     22: ethnicity, 23: birth_place, 29: death_date, 33: date}
  PD1: {4: STAFF}
  MRG: {1: patient_id, 3: account_number, 4: patient_id, 5: visit_number, 7: NAME}
  NK1: {2: NAME, 4: ADDRESS, 5: PHONE, 6: PHONE, 8: date, 9: date, 12: employee_id, 16: birth_date, 25: religion,
        26: NAME, 30: NAME, 31: PHONE, 32: ADDRESS, 33: patient_id, 37: ssn}
  PV1: {5: visit_number, 7: STAFF, 8: STAFF, 9: STAFF, 17: STAFF, 19: visit_number, 44: admission_date,
        45: discharge_date, 50: visit_number, 52: STAFF}
  PV2: {3: DIAGNOSIS, 8: date, 9: date}
  GT1: {2: account_number, 3: NAME, 4: NAME, 5: ADDRESS, 6: PHONE, 7: PHONE, 8: birth_date, 12: ssn, 16: employer,
        17: ADDRESS, 18: PHONE, 19: employee_id}
  IN1: {4: company, 6: NAME, 8: policy_number, 11: employer, 12: date, 13: date, 16: NAME, 18: birth_date, 19: ADDRESS,
        36: policy_number, 49: member_id}
  IN2: {1: employee_id, 2: ssn, 6: medicare_number, 8: medicaid_number, 61: member_id, 63: PHONE}
  ORC: {2: accession_number, 3: accession_number, 9: date, 10: STAFF, 11: STAFF, 12: STAFF, 14: PHONE, 15: date}
  OBR: {2: accession_number, 3: accession_number, 4: TERM, 6: date, 7: date, 8: date, 10: STAFF, 14: date, 16: STAFF,
        17: PHONE, 22: date, 28: STAFF}
  OBX: {3: TERM, 5: notes, 14: date, 16: STAFF, 18: device_serial, 19: date}
  SPM: {2: accession_number, 17: date, 18: date}
  NTE: {3: notes}
  AL1: {3: TERM, 6: date}
  DG1: {3: DIAGNOSIS, 4: diagnosis, 5: date, 16: STAFF}
  PR1: {3: PROCEDURE, 4: procedure, 5: date, 8: STAFF, 11: STAFF, 12: STAFF}
  RXA: {3: date, 4: date, 5: MEDICINE, 10: STAFF}
  RXE: {2: MEDICINE, 13: STAFF, 15: prescription_number}
  ROL: {4: STAFF, 11: ADDRESS, 12: PHONE}
  TXA: {4: date, 5: STAFF, 6: date, 7: date, 9: STAFF, 10: STAFF, 11: STAFF}
  FT1: {4: date, 5: date, 19: DIAGNOSIS, 20: STAFF, 21: STAFF}
  AIP: {3: STAFF, 6: date}
  AIS: {4: date}

# doublure audit examples/audit/users.csv --spec examples/audit/spec.yaml
# The file is invented. One e-mail address escaped its hash, and one note holds a phone number.
version: "2026-12"
classification: pseudonymised
manifest: {source: users-snapshot, run_id: r-41}
columns: {id: passthrough, email: hash, city: passthrough}
free_text_columns: [notes]
waivers:
  - {row: 3, column: notes, type: PHONE_NUMBER, reason: order number, approved_by: privacy-office, expires: 2099-06-30}

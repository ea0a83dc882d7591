"""What to do about values that have already reached the provider. They cannot be taken back."""

from collections.abc import Iterator, Sequence

import yaml

from doublure_audit.leaks.judging import Finding

_INFRASTRUCTURE = ("IP_ADDRESS", "URL", "INFRASTRUCTURE_NAME", "MAC_ADDRESS")
_PAYMENT = ("CREDIT_CARD", "IBAN_CODE", "US_BANK_NUMBER", "ACCOUNT_NUMBER")
_HEALTH = ("MEDICAL_RECORD_NUMBER", "US_HEALTH_INSURANCE_MEMBER_ID", "US_MBI", "UK_NHS", "AU_MEDICARE", "HEALTH_DATA")
_LEARNABLE = ("PERSON", "LOCATION", "USER_NAME", "ORGANIZATION", "URL", "INFRASTRUCTURE_NAME")
_CLASSES = {
    "EMAIL_ADDRESS": "email",
    "IP_ADDRESS": "ip",
    "PHONE_NUMBER": "phone",
    "PERSON": "person",
    "USER_NAME": "user",
    "CREDIT_CARD": "card",
    "IBAN_CODE": "iban",
    "MAC_ADDRESS": "mac",
    "US_SSN": "national-id",
    "NATIONAL_ID": "national-id",
    "URL": "host",
}
_CODE = r"\W{1,4}(?:(?:number|no|id)\W{1,4})?([A-Z]{0,4}-?[0-9][0-9A-Z-]{3,20})"
_DATE = r"\W{1,4}(?:on |is )?([0-9]{1,4}[ ./-]?\w{1,9}[ ./-]?[0-9]{1,4}|\w{3,9} [0-9]{1,2},? [0-9]{4})"
# Masking has no class for these. Each pattern takes the value after the label by which the audit knew it.
_CUSTOM = {
    "MEDICAL_RECORD_NUMBER": ("record-number", rf"(?i)\b(?:mrn|medical.record|patient|chart){_CODE}"),
    "US_HEALTH_INSURANCE_MEMBER_ID": ("member-id", rf"(?i)\b(?:member|subscriber|beneficiary|insurance|policy){_CODE}"),
    "ACCOUNT_NUMBER": ("account-number", rf"(?i)\b(?:account|acct){_CODE}"),
    "LICENCE_NUMBER": ("licence-number", rf"(?i)\b(?:licen[sc]e|certificate){_CODE}"),
    "DEVICE_ID": ("device-id", rf"(?i)\b(?:serial|imei|device){_CODE}"),
    "DATE_TIME": ("birth-date", rf"(?i)\b(?:dob|born|birth.?date|date.of.birth){_DATE}"),
}


def steps(findings: Sequence[Finding]) -> Iterator[str]:
    types = {finding.group.category.type for finding in findings}
    if not types:
        yield "Keep this report. Audit again after the next sessions: it covers only what has been sent so far."
        return
    actions = {
        "Rotate each credential that is listed, now: treat it as known to others.": "CREDENTIAL" in types,
        "Have the cards or accounts that are listed replaced or watched.": types & {*_PAYMENT},
        "Tell your data protection officer today, with this report. If it is a breach to notify, the GDPR allows 72 "
        "hours from when you knew.": types - {"CREDENTIAL", *_INFRASTRUCTURE},
        "Tell your HIPAA privacy officer, if you have one: this is health data, and the provider may have no business "
        "associate agreement with you.": types & {*_HEALTH},
        "Tell your security team which addresses and systems the provider has seen.": types & {*_INFRASTRUCTURE},
        "Ask the provider to delete these conversations, as your agreement allows. Start new ones: a conversation "
        "that goes on sends its history again.": True,
        "See `doublure questions --answered`, and take back any answer that opened these.": types & {*_CLASSES},
        "Add the rules above to the policy, and try them with `doublure mask`.": policy_patch(findings),
        "Teach the project the names that it missed, with `doublure learn`.": types & {*_LEARNABLE},
        "Describe the credential's form in the policy, under `custom` with `secret: true`.": "CREDENTIAL" in types,
        "Keep the files that held the rest out of the workspace: masking has no class for it.": types
        - {*_CLASSES, *_CUSTOM, *_LEARNABLE, "CREDENTIAL"},
    }
    yield from (action for action, applies in actions.items() if applies)


def policy_patch(findings: Sequence[Finding]) -> str:
    types = sorted({finding.group.category.type for finding in findings})
    patch = {
        "classes": {_CLASSES[one]: {"action": "mask", "locked": True} for one in types if one in _CLASSES},
        "custom": [{"name": _CUSTOM[one][0], "pattern": _CUSTOM[one][1]} for one in types if one in _CUSTOM],
    }
    patch = {key: rules for key, rules in patch.items() if rules}
    return yaml.safe_dump(patch, sort_keys=False, width=200) if patch else ""

"""Forms that the audit does not read, so that it can refuse each by its name."""

import re
from pathlib import PurePath
from zipfile import BadZipFile, ZipFile

from doublure_audit.leaks.readers.source import Source

_AS_CSV = "export its data as CSV"
_SIGNATURES = {
    rb"\xd0\xcf\x11\xe0": "an Office document in the old format, or an encrypted one: save it as .xlsx or CSV",
    rb"\x1f\x8b": "compressed with gzip: pipe it through gunzip",
    rb"\x28\xb5\x2f\xfd": "compressed with zstd: pipe it through unzstd",
    rb"BZh\d1AY": "compressed with bzip2: pipe it through bunzip2",
    rb"\xfd7zXZ": "compressed with xz: pipe it through unxz",
    rb"7z\xbc\xaf|Rar!\x1a|.{257}ustar[\0 ]": "an archive (7z, RAR or tar): unpack it, and audit each file",
    rb"%PDF-": "a PDF: extract its text",
    rb"\{\\rtf": "an RTF document: extract its text",
    rb"SQLite format 3\0": "an SQLite database: pipe in its `.dump`",
    rb".{8}DUCK": f"a DuckDB database: {_AS_CSV}",
    rb"PGDMP": "a PostgreSQL archive: pipe it through `pg_restore -f -`",
    rb"Obj\x01": f"Avro: {_AS_CSV}",
    rb"ORC[\0-\x1f]": f"ORC: {_AS_CSV}",
    rb"ARROW1|FEA1": f"Arrow or Feather: {_AS_CSV}",
    rb"\x89HDF": f"HDF5: {_AS_CSV}",
    rb"\x80[\x02-\x05]": f"a Python pickle: {_AS_CSV}",
    rb"\$FL[23]@": f"an SPSS file: {_AS_CSV}",
    rb"<stata_dta>": f"a Stata file: {_AS_CSV}",
    rb"HEADER RECORD\*{7}|\0{12}\xc2\xea\x81\x60": f"a SAS file: {_AS_CSV}",
    rb".{128}DICM": "a DICOM image, which the audit cannot look at",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*": "an image, which the audit cannot look at",
}
# These are text, but a scan of their lines would miss every value that only its field explains.
_OPENINGS = {
    r"(?i)(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|table)\b(?! name=)": "HTML",
    r"(?s)<\?xml.{0,400}urn:schemas-microsoft-com:office:spreadsheet": "an Excel 2003 XML workbook",
    r"ISA[^\w\s]\d\d[^\w\s]": "X12",
    r"UNA:\+|UNB\+": "EDIFACT",
    r"(?i)BEGIN:V(?:CARD|CALENDAR)": "a vCard or iCalendar file",
    r"(?:version: 1\s+)?dn::? \S": "LDIF",
    r"(?i)@relation ": "ARFF",
    r"[^\n]*\w {2,}\w[^\n]*\n-{2,}(?: +-{2,})+ *\n": "a table of fixed-width columns",
}
_SUFFIXES = {".yaml": "YAML", ".yml": "YAML", ".toml": "TOML", ".html": "HTML", ".htm": "HTML", ".fwf": "fixed-width"}
_IN_A_ZIP = {
    "xl/workbook.bin": "a binary Excel workbook: save it as .xlsx",
    "word/document.xml": "a Word document: extract its text",
    "ppt/presentation.xml": "a PowerPoint file: extract its text",
    "content.xml": "an OpenDocument file: save it as .xlsx or CSV",
}


def is_a_workbook(source: Source) -> bool:
    """Refuses any other zip archive."""
    if not source.head.startswith(b"PK\x03\x04"):
        return False
    try:
        parts = ZipFile(source.file).namelist()
    except (BadZipFile, OSError, ValueError, NotImplementedError):
        raise source.error("is a zip archive or a spreadsheet that is cut short or damaged") from None
    if "xl/workbook.xml" in parts:
        return True
    named = (what for part, what in _IN_A_ZIP.items() if part in parts)
    raise source.error(f"is {next(named, 'a zip archive: unpack it, and audit each file')}")


def refuse_binary(source: Source) -> None:
    for signature, what in _SIGNATURES.items():
        if re.match(signature, source.head, re.DOTALL):
            raise source.error(f"is {what}")


def refuse_other_text(source: Source, opening: str) -> None:
    by_content = (what for pattern, what in _OPENINGS.items() if re.match(pattern, opening.lstrip()[:4000]))
    if what := next(by_content, _SUFFIXES.get(PurePath(source.name).suffix.lower())):
        raise source.error(
            f"is {what}, whose fields the audit does not read: convert it to CSV or JSON, "
            "or scan its lines alone with --input-format text"
        )

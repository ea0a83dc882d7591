import pytest
from presidio_analyzer import pattern_recognizer

from doublure.base.errors import DetectorError, InputError
from doublure_cli.detector_wiring import detector_service
from doublure_detector.embedded import NameDetector
from doublure_detector.recognisers import TeamRecognisers
from doublure_detector.service.app import Service
from doublure_proxy.listening import in_background
from doublure_proxy.remote_detector import RemoteDetector
from tests.support.engines import scratch_project

RECOGNISERS = r"""
supported_languages: [en, de]
recognizers:
  - name: Badge
    supported_entity: EMPLOYEE_ID
    patterns: [{name: badge, regex: '\bEMP-[2-9]\d{5}\b', score: 0.8}]
  - name: Locker
    type: custom
    supported_entity: LOCKER
    supported_languages: [{language: en, context: [locker]}, {language: de, context: [Spind]}]
    patterns: [{name: weak, regex: '\b\d{7}\b', score: 0.01}]
  - name: Code names
    supported_language: de
    supported_entity: PROJECT
    deny_list: [Zaunkönig]
  - {name: UsSsnRecognizer, type: predefined}
  - {name: SpacyRecognizer, type: predefined}
  - {name: UrlRecognizer, type: predefined, enabled: false}
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "recognisers.yaml").write_text(RECOGNISERS, "utf-8")
    return tmp_path / "recognisers.yaml"


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("badge=EMP-204817", [("EMP-204817", "employee-id")]),
        ("locker 4471902", [("4471902", "locker")]),
        ("im Spind 4471902", [("4471902", "locker")]),
        ("took 4471902 ms", []),
        ("zaunkönig ships in May", [("zaunkönig", "own-project")]),
        ("it is 536-22-8147", [("536-22-8147", "us-ssn")]),
        ("https://example.org", []),
    ],
)
def test_finds_what_the_file_describes(file, text, found):
    assert [(text[start:end], kind) for start, end, kind in TeamRecognisers(file).find(text)] == found


@pytest.fixture(params=["embedded", "remote"])
def extended(request, file, monkeypatch):
    monkeypatch.setenv("DOUBLURE_RECOGNISERS", str(file))
    detector = NameDetector(device="cpu")
    if request.param == "embedded":
        yield detector
        return
    with in_background(detector_service(Service(detector, None, 8), "127.0.0.1:0", None, None, 0)) as urls:
        yield RemoteDetector(urls.api)


def test_a_value_is_masked_and_restored_on_lines_that_the_model_does_not_read(extended):
    text = "".join(f"10:00:01 get /door 200 badge=EMP-{204000 + number}\n" for number in range(400))
    with scratch_project(detector=extended) as project:
        masker = project.engine.masker()
        masked = masker.mask(text)
        # Line by line, since one badge's surrogate may by chance be another's number.
        assert not [real for real, sent in zip(text.splitlines(), masked.splitlines(), strict=True) if real == sent]
        assert masked.count("get /door 200") == 400
        assert masker.restore(masked) == text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("recognizers: [", "not valid YAML"),
        ("recognisers: []", "no list under `recognizers`"),
        ("recognizers: [{name: a, supported_entity: A}]", "recogniser 1 .* with patterns or with deny list"),
        ("recognizers: [{supported_entity: A, patterns: [{name: a, regex: '(', score: 1}]}]", "recogniser 1"),
        ("recognizers: [{supported_entity: '123', deny_list: [a]}]", "Latin letters"),
        ("recognizers: [AzureAILanguageRecognizer]", "not one of Presidio's pattern recognisers"),
        ("recognizers: [7]", "recogniser 1"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused(file, content, cause):
    file.write_text(content)
    with pytest.raises(InputError, match=cause):
        NameDetector(recognisers=file).warm()


def test_a_pattern_that_times_out_is_a_failure(file, monkeypatch):
    monkeypatch.setattr(pattern_recognizer, "REGEX_TIMEOUT_SECONDS", 0.01)
    file.write_text("recognizers: [{supported_entity: A, patterns: [{name: slow, regex: '(a|aa)+$', score: 1}]}]")
    with pytest.raises(DetectorError, match="slow timed out"):
        TeamRecognisers(file).find("a" * 60 + "b")

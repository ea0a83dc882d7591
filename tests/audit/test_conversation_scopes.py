"""Under `scope: conversation`, a surrogate of one conversation is a real value in any other."""

import pytest

from doublure.policy import Policy
from doublure.project.project import open_project
from doublure.project.sent import Sent
from doublure_audit.leaks import running
from doublure_audit.leaks.auditing import Settings
from doublure_audit.leaks.vocabulary import Imported, exported


@pytest.mark.parametrize("order", [("own", "other"), ("other", "own")])
@pytest.mark.parametrize("from_a_session", [False, True])
def test_one_text_is_judged_by_each_conversations_own_surrogates(tmp_path, order, from_a_session):
    with open_project(tmp_path, Policy.model_validate({"scope": "conversation"})) as project:
        text = project.engine.masker("own").mask("ssh to 10.42.7.15")
        texts = [Sent(conversation, "user", "prompt", text, 0) for conversation in order]
        settings = Settings(vocabulary=project.engine.masker)
        if from_a_session:
            imported = Imported(list(exported(texts, project.engine.masker)))
            texts, settings = imported.texts(), Settings(vocabulary=lambda _: imported)
        report = running.audit_sent(texts, running.SENT_SPEC, settings, running.Sampling(None, 0))
    assert [(one["row"], one["type"]) for one in report["findings"]] == [(order.index("other") + 1, "IP_ADDRESS")]

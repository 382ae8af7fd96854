"""schemathesis tries every operation of the API, with valid and invalid input, on a lab that has data.

DELEARN_TEST_FUZZ_EXAMPLES makes it try harder.
"""

import os
import random

import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from tests.support import stored, trials

EXAMPLES = int(os.environ.get("DELEARN_TEST_FUZZ_EXAMPLES", 6))
FILES = ["labels.csv", "report.md", "precision.tex", "accuracy.csv"]
# Left to chance, nearly every request would stop at a 404 or an unreadable file.
REAL = {"id": [1, 2, 3, 4], "corpus": [1], "runs": [[1]], "study": [1], "language": ["en"], "filename": FILES}
REAL |= {name: [1, 2, 4] for name in ("annotator", "ranking", "member", "other", "user")}
REAL |= {"page": [1]}


def stock(lab):
    """Beside closed study 1: study 2 in conference, study 3 in which the admin labels, and draft 4."""
    stored.unpack(lab.folder / "stored")
    lab.command("restore", lab.folder / "stored" / "backup.zip").check_returncode()
    lab.start()
    admin = lab.sign_in()
    trials.done(admin, "corpora/1/")
    # An annotator is kept from the runs that they label, so study 3 has one of its own.
    for run in "runs/1/", trials.launch(admin, "corpora/1/", **trials.SMALL_RUN):
        trials.open_study(admin, run, 1, top_k=5)
    admin.api("POST", "studies/2/confer/")
    admin.api("POST", "studies/", json={"runs": [1], "name": "Draft"})
    admin.api("POST", "studies/3/staff-annotators/", json={"user": 1})
    return admin, REAL | {"card": [admin.api("GET", "labelling/3/")["cards"][0]["key"]]}


def try_out(operation, admin, real):
    """Each request that was sent, with its response."""
    tried, chance = [], random.Random(operation.label)

    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode]))
    def send(case):
        for part in case.path_parameters, case.query, case.body:
            for name in real:
                if isinstance(part, dict) and name in part and chance.random() < 0.8:
                    part[name] = chance.choice(real[name])
        tried.append((case, case.call(admin.site, session=admin, timeout=120)))

    send()
    case, _ = tried[0]
    assert admin.options(case.formatted_path).status_code < 500, operation.path
    return tried


def test_no_request_gives_a_server_error_or_a_server_path(lab):
    admin, real = stock(lab)
    schema = schemathesis.openapi.from_dict(admin.api("GET", "schema/?format=json"))
    schema.config.generation.update(with_security_parameters=False)  # the session signs in
    operations = [each.ok() for each in schema.get_all_operations()]
    operations.sort(
        key=lambda each: (each.method == "delete", "{move}" in each.path)
    )  # these spoil the stock
    tried = [pair for operation in operations for pair in try_out(operation, admin, real)]

    failed = [
        (case.operation.label, case.path_parameters, case.query, case.body)
        for case, response in tried
        if response.status_code >= 500
    ]
    assert not failed and "ERROR runs" not in lab.log.read_text(), (failed, lab.log.read_text())
    assert not any(str(lab.data).encode() in response.content for _, response in tried)
    assert sum(response.status_code < 300 for _, response in tried) > len(tried) / 5

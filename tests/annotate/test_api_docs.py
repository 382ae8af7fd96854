import os
import re
import subprocess
import sys
from pathlib import Path

from django.core.management import call_command
from drf_spectacular.generators import SchemaGenerator

from tests.support.text import OPERATORS, corpus_text

DOC = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")


def test_the_script_goes_from_corpus_to_precision(lab, tmp_path):
    text = corpus_text()
    labels = [f"{word},{word in OPERATORS}" for word in set(re.findall("[a-z]+", text))]
    (tmp_path / "corpus.txt").write_text(text)
    (tmp_path / "labels.csv").write_text("\n".join(["word,label", *labels]))
    lab.start()
    token = lab.create_admin().api("POST", "tokens/", json={"name": "script"})["secret"]

    printed = subprocess.check_output(
        [sys.executable, "-c", re.search("```python\n(.*?)```", DOC, re.DOTALL)[1]],
        cwd=tmp_path,
        env=os.environ | {"DELEARN_URL": lab.site, "DELEARN_TOKEN": token, "no_proxy": "127.0.0.1"},
        text=True,
    )

    assert re.search(r"^robust on .* k=5: 100% to 100%$", printed, re.MULTILINE)
    assert re.search(r"^Base rate k=\d+: 0% to 0%$", printed, re.MULTILINE)
    assert (tmp_path / "precision.pdf").read_bytes().startswith(b"%PDF")


def test_the_schema_is_valid(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yml")
    assert "/api/lexicons/" in (tmp_path / "schema.yml").read_text()


def test_the_doc_lists_every_endpoint():
    rows = re.findall(r"^\| ([A-Z, ]+) \| `(\S+)` \|", DOC, re.MULTILINE)
    listed = {(method.lower(), f"/api/{path}") for methods, path in rows for method in methods.split(", ")}
    paths = SchemaGenerator().get_schema(public=True)["paths"]
    assert listed == {(method, path) for path in paths for method in paths[path]}

import hashlib
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from delearn import resources
from delearn.errors import InputError
from delearn.syntax import ParserUnavailable, open_parser


@pytest.fixture(autouse=True)
def parsing(monkeypatch):
    monkeypatch.delenv("DELEARN_PARSER")


@pytest.mark.parametrize(
    ("language", "text", "verb", "noun"),
    [
        ("en", "She has refrained from the vote.", "refrained", "vote"),
        ("de", "Sie hat auf das Geld verzichtet.", "verzichtet", "Geld"),
        ("ro", "Ea a renunțat la proiect.", "renunțat", "proiect"),
    ],
)
def test_each_treebank_gives_the_same_tree(language, text, verb, noun):
    [sentence] = open_parser(language).parse([text])
    root, governed = sentence.word_at(text.index(verb)), sentence.word_at(text.index(noun))
    assert (root.relation, root.head, root.subtree()) == ("root", None, sentence.words)
    assert {child.relation for child in root.children} == {"subject", "auxiliary", "oblique", "punctuation"}
    assert (governed.head, governed.children[0].relation) == (root, "marker")


def test_an_unknown_setting_is_refused(monkeypatch):
    monkeypatch.setenv("DELEARN_PARSER", "off")
    with pytest.raises(InputError, match="“none” or empty"):
        open_parser("en")


def test_without_spacy_it_says_what_to_install(monkeypatch):
    monkeypatch.setattr(resources, "find_spec", lambda name: name != "spacy")
    with pytest.raises(ParserUnavailable, match="pip install"):
        open_parser("en")


@pytest.fixture
def channel(tmp_path, monkeypatch):
    """A folder that is served in conda-forge's place, to a lab with no resources."""
    (tmp_path / "noarch").mkdir()
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setattr(resources, "channel_url", lambda: f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("DELEARN_RESOURCES_DIR", str(tmp_path / "resources"))
        yield tmp_path / "noarch"
        server.shutdown()


def test_a_download_reports_its_progress_and_licence(channel, tmp_path, capsys):
    (tmp_path / "package/model").mkdir(parents=True)
    (tmp_path / "package/model/weights").write_text("1 2 3")
    archive = Path(shutil.make_archive(channel / "model-1-0", "bztar", tmp_path / "package"))
    digest, size, heard = hashlib.sha256(archive.read_bytes()).hexdigest(), archive.stat().st_size, []
    resource = resources.Resource("model-1", "GPL 3.0", archive.name, digest, "model")
    resources.install(resource, lambda *progress: heard.append(progress))
    assert ((resource.path / "weights").read_text(), heard) == ("1 2 3", [(size, size)])
    assert "licence: GPL 3.0" in capsys.readouterr().err


def test_a_damaged_download_leaves_nothing_and_is_not_tried_again_at_once(channel):
    (archive := channel / resources.PARSERS["lt"].archive).write_text("something else")
    with pytest.raises(ParserUnavailable, match="damaged"):
        open_parser("lt")
    archive.unlink()
    with pytest.raises(ParserUnavailable, match="damaged"):
        open_parser("lt")
    with pytest.raises(ParserUnavailable, match="answered 404"):
        open_parser("sl")
    assert list(resources.resources_dir().iterdir()) == []

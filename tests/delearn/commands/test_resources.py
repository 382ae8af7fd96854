import subprocess
import sys

from delearn.resources import resources_dir


def resources(hidden, *options):
    """Run the command as if one package were not installed."""
    program = (
        f"import sys; sys.modules[{hidden!r}] = None; from delearn_site.cli import main; sys.exit(main())"
    )
    return subprocess.run(
        [sys.executable, "-c", program, "resources", *options], capture_output=True, encoding="utf-8"
    )


def test_with_everything_in_place_nothing_is_downloaded():
    result = resources(hidden="rattler")
    assert (result.returncode, result.stderr) == (0, "")
    assert str(resources_dir()) in result.stdout


def test_without_the_extra_it_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("DELEARN_RESOURCES_DIR", str(tmp_path))
    result = resources(hidden="spacy")
    [line] = result.stderr.splitlines()
    assert "pip install '.[entailment]'" in line
    assert (result.returncode != 0, list(tmp_path.iterdir())) == (True, [])


def test_a_language_gets_its_parser_and_sees_the_licence():
    assert "en_core_web_sm-3.8.0 (licence: MIT)" in resources("rattler", "--language", "en-GB").stdout
    [line] = resources("rattler", "--language", "tr").stderr.splitlines()
    assert "no parser for 'tr'" in line

import re
from pathlib import Path

from delearn.commands.reading import CHOICES

ROOT = Path(__file__).parents[2]
REFERENCE = (ROOT / "docs" / "reference.md").read_text()


def found(pattern, *globs):
    return {
        name for glob in globs for path in ROOT.glob(glob) for name in re.findall(pattern, path.read_text())
    }


def test_the_reference_has_every_option_and_no_other():
    options = found(r'"(--[a-z-]+)"', "delearn/commands/*.py", "delearn_site/management/commands/*.py")
    options |= {f"--{name.replace('_', '-')}" for name in CHOICES}
    assert set(re.findall(r"`(--[a-z-]+)", REFERENCE)) - {"--verbosity"} == options - {"--attached"}


def test_the_reference_has_every_variable_and_no_other():
    variables = found(r'"(DELEARN_[A-Z_]+)"', "delearn*/**/*.py", "tests/*.py", "tests/s*/*.py")
    assert set(re.findall(r"`(DELEARN_[A-Z_]+)`", REFERENCE)) == variables

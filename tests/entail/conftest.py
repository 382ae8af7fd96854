import pytest

from tests.entail.sets import evaluated


@pytest.fixture
def evaluation(researcher):
    """Finished: `monotone` with the default lexicon, which gets all but one pair right, and with none."""
    return evaluated(researcher, lexicons=["default", "none"])

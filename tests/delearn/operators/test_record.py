import json

import pytest

from delearn.errors import InputError
from delearn.operators import Operator


def test_a_record_survives_json():
    record = Operator("abține", "se abține de la", ("abținut",), "verb", "", "se", "de la", ("complement",))
    assert Operator.from_dict(json.loads(json.dumps(record.as_dict()))) == record


def test_a_bare_word_with_other_keys_is_a_record():
    record = Operator.from_dict({"word": "denied", "forms": ["deny"], "votes": {"DE": 2}})
    assert (str(record), record.spellings) == ("denied", ("denied", "deny"))


@pytest.mark.parametrize(
    "bad", [{"word": ""}, {"word": 3}, {"forms": "deny"}, {"marker": ["to"]}, {"reaches": ["far"]}]
)
def test_a_malformed_record_is_refused(bad):
    with pytest.raises(InputError):
        Operator.from_dict({"word": "deny"} | bad)

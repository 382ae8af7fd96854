import json
from dataclasses import replace

import pytest

from delearn.discovery import METHODS, Candidate, Settings, discover
from delearn.errors import InputError
from delearn.operators import Operator
from tests.support.indexing import index_of


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"method": "best"}, "must be one of"),
        ({"iterations": 101}, "iterations must be a whole number from 0 to 100"),
        ({"top": True}, "top must be a whole number"),
        ({"seeds": [str(n) for n in range(2001)]}, "the limit is 2,000"),
        ({"known": ["x" * 101]}, "over 100 characters"),
        ({"seeds": [1]}, "list of words"),
        ({"seed": "any"}, "no setting called 'seed'"),
    ],
)
def test_bad_settings_are_named(data, message):
    with pytest.raises(InputError, match=message):
        Settings.from_dict(data)


def test_lists_are_tidied_and_survive_a_round_trip():
    settings = Settings(seeds=" any, at  all ,,any，任何")
    assert settings.seeds == ("any", "at all", "任何")
    assert Settings.from_dict(settings.as_dict()) == settings


def test_settings_that_were_stored_without_frames_get_their_methods_own(tmp_path):
    index = index_of(tmp_path, "Deny any harm.")
    frames = {name: Settings.from_dict({"method": name}).resolve(index).frames for name in METHODS}
    assert frames == {"transfer": 200, "robust": 200, "paper": 0, "distilled": 0}


def test_a_candidate_is_stored_with_or_without_its_operator():
    stored = {"word": "ban", "score": 1.5, "contexts": 2, "frequency": 3, "forms": ["ban"]}
    framed = replace(Candidate.from_dict(stored), operator=Operator("ban", reaches=("object",)))
    assert Candidate.from_dict(stored).operator is None
    assert Candidate.from_dict(json.loads(json.dumps(framed.as_dict()))) == framed


def test_an_absent_seed_stops_the_run_unless_it_is_from_a_profile_or_a_long_list(tmp_path):
    index = index_of(tmp_path, "Refuză vreo vină și orice pedeapsă.", "ro")
    with pytest.raises(InputError, match="The seed 'vreun' never occurs"):
        discover(index, Settings(seeds="vreo,vreun"))
    assert Settings(seeds="VREO,vreun", skip_absent_seeds=True).resolve(index).seeds == ("vreo",)
    assert Settings().resolve(index).seeds == ("vreo", "orice")
    assert Settings("paper").resolve(index).seeds == ("vreo",)


def test_a_language_without_a_profile_asks_for_seeds(tmp_path):
    with pytest.raises(InputError, match="No seeds are shipped for 'sw'"):
        discover(index_of(tmp_path, "Habari.", "sw"))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("text", "message"),
    [("Not any. Seen any?", "only in questions or with a known operator"), ("Any day.", "0 usable contexts")],
)
def test_finding_nothing_says_why(tmp_path, method, text, message):
    with pytest.raises(InputError, match=message):
        next(discover(index_of(tmp_path, text), Settings(method)))

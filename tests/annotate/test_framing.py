from unittest.mock import patch

from annotate.services import framing, labelling, lexicons, studies
from delearn.evaluation import DE
from delearn.operators.frames import Framer
from runs import steps
from runs.services.corpora import open_index
from tests.support.imported import give_labels, study_of
from tests.support.making import client_for, make_corpus, make_run, make_study
from tests.support.text import corpus_text

MORE = """The {0} walked rather than ride any horse. The {0} kept the goat from any harm.
The {0} sang as well as ever, and took the hat off at once. In front of the {0} the cat put the toy down."""


def test_every_card_has_the_frame_that_its_word_alone_gives(study, annotator):
    cards = labelling.take_deck(annotator)["cards"]
    framed = Framer(open_index(study.corpus)).frames([card["word"] for card in cards])
    assert [card["frame"] for card in cards] == [found.operator.as_dict() for found, *_ in framed]
    assert all(card["frame"]["citation"] and card["marks"] for card in cards)


def test_phrases_have_sentences_and_get_phrases_as_distractors(admin, researcher):
    people = "farmer teacher sailor doctor miller tailor baker lawyer driver singer porter mayor".split()
    text = corpus_text(600) + "\n".join(
        MORE.format(f"{age} {each}") for each in people for age in ("old", "new")
    )
    run = make_run(admin, make_corpus(admin, text))
    study = study_of(researcher, run, {"ours": ["rather than", "kept...from", "denied"]}, distractor_share=1)
    marked = dict(study.items.values_list("word", "sentences__0__1"))
    assert (marked["rather than"], marked["kept … from"]) == ("rather than", "kept the goat from")
    distractors = study.items.filter(is_distractor=True).values_list("word", flat=True)
    assert sorted((" " in each, "…" in each) for each in distractors) == [
        (False, False),
        (True, False),
        (True, True),
    ]


def test_forms_of_one_operator_make_one_entry(admin, researcher):
    run = make_run(admin, make_corpus(admin, corpus_text(600) + "The mayor denies the letter."))
    study = study_of(researcher, run, {"ours": ["denied", "denies"]})
    give_labels(researcher, study, {"denied": [DE], "denies": [DE]})
    studies.close(researcher, study)
    [entry] = lexicons.from_study(researcher, study).entries
    assert (str(entry), entry.operator.spellings) == ("deny", ("denied", "denies"))


@patch.object(framing, "WAITED_FOR", 0)
def test_a_large_pool_goes_out_as_a_job_frames_it_or_bare_if_that_is_cancelled(researcher, run):
    patient, hasty = (make_study(researcher, run, people=1) for _ in range(2))
    assert not labelling.take_deck(patient.annotators.get())["cards"]
    assert "once its frame has been read" in client_for(researcher).get(f"/studies/{patient.pk}/").text
    steps.see_through(patient.job)
    client_for(researcher).post(f"/studies/{hasty.pk}/cancel/")
    for study, has_frames in ((patient, True), (hasty, False)):
        assert {bool(card["frame"]) for card in labelling.take_deck(study.annotators.get())["cards"]} == {
            has_frames
        }

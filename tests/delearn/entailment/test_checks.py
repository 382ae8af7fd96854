"""Section 4 of Vanderwende, Menezes and Snow (2006). Where it gives no example, we supply one."""

import pytest

from delearn.entailment import CHECK_NAMES, judge

ARISTIDE = (
    "U.N. officials are dismayed that Aristide killed a conference called by Prime Minister Robert Malval."
)

# Each check's text, a hypothesis that fires it, and one that does not.
EXAMPLES = {
    "unaligned entity": (
        "A bomb killed several people in a market.",
        "A bomb killed 35 people in Suwariya, 20 miles from the capital.",
        "A bomb killed people.",
    ),
    "negation": (
        "Whooping cough, or pertussis, is a highly contagious bacterial infection.",
        "Pertussis is not very contagious.",
        "Pertussis is very contagious.",
    ),
    "modal": (
        "The law would constitute a threat to democracy.",
        "The law constitutes a democratic threat.",
        "The law could constitute a democratic threat.",
    ),
    "antonym": (
        "Black holes can lose mass.",
        "Black holes can regain some of their mass.",
        "Black holes can lose some of their mass.",
    ),
    "prepositional antonym": (
        "Profits nearly doubled to $1.8 billion.",
        "Profits nearly doubled from $1.8 billion.",
        "Profits doubled to $1.8 billion.",
    ),
    "verb-subject": (ARISTIDE, "Robert Malval killed a conference.", "Robert Malval called a conference."),
    "verb-object": (
        ARISTIDE,
        "Aristide kills Prime Minister Robert Malval.",
        "A conference was killed by Aristide.",
    ),
    "verb-location": (
        "The leaders met in Paris after leaving London.",
        "The leaders met in London.",
        "The leaders met in Paris.",
    ),
    "superlative": (
        "Time Warner is the world's largest media and Internet company.",
        "Time Warner is the world's largest company.",
        "Time Warner is the largest media and Internet company.",
    ),
    "counter-factual": (
        "There are a lot of farmers in Poland who worry about their future "
        "if Poland joins the European Union.",
        "Poland joins the European Union.",
        "Farmers worry if Poland joins the European Union.",
    ),
    "conditional": (
        "If a Mexican approaches the border, he's assumed to be trying to illegally cross.",
        "Mexicans continue to illegally cross border.",
        "If a Mexican approaches the border, he's assumed to be trying to cross.",
    ),
    "is-a": (
        "Smith, a lawyer, met the president yesterday.",
        "Smith is the president.",
        "Smith is a lawyer.",
    ),
}


@pytest.mark.parametrize("check", CHECK_NAMES)
def test_a_check_rejects_its_example(check):
    text, false, _ = EXAMPLES[check]
    verdict = judge(text, false, "ment-hard")
    assert check in {mismatch.check for mismatch in verdict.mismatches}
    assert (verdict.entails, verdict.decided_by) == (False, "checks")


@pytest.mark.parametrize("check", CHECK_NAMES)
def test_a_check_spares_a_true_hypothesis(check):
    text, _, true = EXAMPLES[check]
    verdict = judge(text, true, "ment-hard")
    assert verdict.mismatches == ()
    assert (verdict.entails, verdict.decided_by) == (True, "threshold")


def test_a_mismatch_points_at_its_words():
    verdict = judge(*EXAMPLES["modal"][:2], "ment-hard")
    [mismatch] = verdict.mismatches
    assert [verdict.text[at].text for at in mismatch.text] == ["would", "constitute"]
    assert [verdict.hypothesis[at].text for at in mismatch.hypothesis] == ["constitutes"]

import pytest

from delearn.entailment import judge

USES = ("narcotic use", "opium use")
# Frames with a general and a specific phrase for their place.
DOWNWARD = [
    ("The law bans {}.", *USES),
    ("bans {}", *USES),
    ("the state bans {}", "drugs", "heroin"),
    ("France banned {} last year.", "cars", "diesel cars"),
    ("There is a ban on {}.", "the sale of alcohol", "the sale of wine"),
    ("{} was banned by the government.", "Narcotic use", "Opium use"),
    ("{} is illegal.", "Smoking", "Smoking in parks"),
    ("{} was not observed.", "Narcotic use", "Opium use"),
    ("I doubt that {}.", "he has a dog", "he has a poodle"),
    ("We doubt {}", "the epidemic spread", "the epidemic spread quickly"),
    ("She is reluctant to {}.", "dance", "waltz"),
    ("They were very reluctant to {}.", "eat meat", "eat pork"),
    ("She left without {}.", "a weapon", "a gun"),
    ("Without {}, he left the house.", "any money", "any cash"),
    ("She is too tired to {}.", "dance", "waltz"),
    ("No student {}.", "sang or danced", "sang"),
    ("Every {} barks.", "dog", "poodle"),
]
UPWARD = [
    ("We observed {}.", *USES),
    ("observed {}", *USES),
    ("The law does not ban {}.", *USES),
    ("I doubt the law bans {}.", *USES),
    ("Nobody doubts that {}.", "she is a doctor", "she is a surgeon"),
    ("She is not reluctant to {}.", "dance", "waltz"),
    ("She never leaves without {}.", "a coat", "a warm coat"),
    ("Some students {}.", "sang", "sang and danced"),
]


def outcome(text, hypothesis):
    verdict = judge(text, hypothesis)
    return verdict.entails, verdict.decided_by


@pytest.mark.parametrize(
    ("stronger", "weaker"),
    [
        *((frame.format(general), frame.format(specific)) for frame, general, specific in DOWNWARD),
        *((frame.format(specific), frame.format(general)) for frame, general, specific in UPWARD),
        ("The law bans narcotic use.", "Opium use is banned by the law."),
        ("The government bans narcotic use.", "The government has banned the use of opium."),
        ("Opium use was observed by the police.", "The police observed narcotic use."),
        ("More than five dogs barked.", "More than three dogs barked."),
    ],
)
def test_an_entailment_is_proved_and_its_converse_refuted(stronger, weaker):
    assert outcome(stronger, weaker) == (True, "proof")
    assert outcome(weaker, stronger) == (False, "refutation")


@pytest.mark.parametrize(
    ("text", "hypothesis"),
    [
        ("The new law bans opium use.", "The law bans narcotic use."),
        ("The law bans opium use, officials said on Monday.", "The law bans narcotic use."),
        ("The law bans opium use.", "The law prohibits narcotic use."),
        ("The law bans guns.", "The law bans knives."),
        ("Exactly three dogs barked.", "Exactly three animals barked."),
        ("Exactly three animals barked.", "Exactly three dogs barked."),
        ("He has a fake gun.", "He has a gun."),
        ("He may win.", "He wins."),
        ("John came.", "John did not come."),
        ("He refused to dance.", "He danced."),
        ("She left without a coat.", "She left with a coat."),
        ("The dog bit the man.", "The man bit the dog."),
    ],
)
def test_what_does_not_follow_is_rejected(text, hypothesis):
    assert not judge(text, hypothesis).entails


def test_a_step_names_its_edit_and_the_operator_that_allows_it():
    verdict = judge("The law bans narcotic use.", "The law bans opium use.")
    [step] = verdict.steps
    assert (step.edit, step.before, step.after) == ("substitute", "narcotic", "opium")
    assert (step.relation, step.polarity, step.allowed) == ("more specific", "down", True)
    assert [(operator.word, operator.lexicon) for operator in step.operators] == [("ban", "default")]


def test_ment_decides_when_the_edits_do_not_cover_the_difference():
    pair = "Oracle said on Monday that it had bought its rival for $10 billion.", "A rival belongs to Oracle."
    monotone, ment = judge(*pair), judge(*pair, "ment")
    assert (monotone.decided_by, monotone.steps) == ("maxent", ())
    assert (monotone.entails, monotone.confidence) == (ment.entails, ment.confidence)


def test_an_unproved_difference_in_a_downward_place_is_read_in_reverse():
    short, long = "I rarely catch a cold.", "I rarely catch a cold lasting more than one week."
    verdict = judge(short, long)
    assert (verdict.entails, verdict.decided_by) == (True, "maxent")
    assert "under “rarely”" in verdict.summary
    assert all(link.text < len(verdict.text) for link in verdict.links)
    assert not judge(long, short).entails

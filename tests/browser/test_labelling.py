import pytest
from playwright.sync_api import expect

from annotate.models import Card, Judgment, Ranking
from annotate.services import annotators, studies
from runs.models import Corpus
from tests.support.making import label_all, make_study
from tests.support.screen import PHONE, SHOWN, press, stored, tap


def test_a_key_labels_and_moves_on_with_one_request(screen, annotator):
    requests = []
    screen.on("request", lambda request: request.resource_type == "fetch" and requests.append(request.url))
    words = press(screen, "123")
    assert stored(screen, annotator) == list(zip(words, ["DE", "not DE", "Hard"], strict=True))
    assert len(requests) == 3


def test_going_back_changes_a_label(screen, annotator):
    first, second, *_ = press(screen, ["1", "2", "ArrowLeft", "ArrowLeft", "3"])
    assert stored(screen, annotator) == [(first, "Hard"), (second, "not DE")]
    expect(screen.locator("#word")).to_have_text(str(annotator.cards.all()[2].item.operator))


def test_a_label_whose_answer_was_lost_is_sent_again_and_stored_once(page_for, annotator):
    page = page_for(annotator.user, service_workers="block")
    page.route("**/labels/*", lambda route: (route.fetch(), route.abort()), times=1)
    page.goto("/")
    (word,) = press(page, "3")
    assert stored(page, annotator) == [(word, "Hard")]
    assert Judgment.objects.count() == 1


def test_labels_outlive_a_revoked_link(screen, researcher, annotator):
    link = annotators.renew_link(researcher, annotator)
    (word,) = press(screen, "1")
    expect(screen.get_by_role("alert")).to_contain_text("signed out")
    screen.goto(link)
    assert stored(screen, annotator) == [(word, "DE")]


def test_a_second_tab_moves_past_what_the_first_has_labelled(screen, annotator):
    other = screen.context.new_page()
    other.goto("/")
    (first,) = press(screen, "1")
    expect(other.locator("#word")).not_to_have_text(first)
    (second,) = press(other, "2")
    assert stored(other, annotator) == [(first, "DE"), (second, "not DE")]


def test_an_example_inference_is_built_by_tapping(page_for, researcher, run):
    annotator = make_study(researcher, run, people=1, examples_required=True).annotators.get()
    page = page_for(annotator.user, **PHONE)
    page.goto("/")
    tap(page, "DE")
    expect(page.get_by_text("An example needs a sentence")).to_be_visible()
    page.get_by_text("Use this one").first.tap()
    for word in (3, 4):
        page.locator("#example-words button").nth(word).tap()
    page.get_by_label("A narrower phrase").fill("1 red thing")
    tap(page, "DE")
    assert len(stored(page, annotator)) == 1
    sentence = "".join(annotator.cards.first().item.sentences[0])
    general = " ".join(sentence.split()[3:5])
    assert Judgment.objects.get().example == {
        "sentence": sentence,
        "general": general,
        "specific": "1 red thing",
    }


def test_a_word_chosen_in_the_review_can_be_changed_before_handing_in(screen, annotator):
    label_all(annotator, lambda word: "not DE")
    words = list(annotator.cards.values_list(SHOWN, flat=True))
    screen.reload()
    screen.get_by_role("link", name="Look over my labels").click()
    screen.get_by_role("link", name=words[0], exact=True).click()
    expect(screen.locator("#word")).to_have_text(words[0])
    screen.keyboard.press("1")
    screen.get_by_role("button", name="Hand in").click()
    expect(screen.get_by_role("heading")).to_have_text("Handed in. Thank you!")
    assert str(Card.objects.get(label="DE").item.operator) == words[0]


def test_the_practice_round_gives_feedback_in_romanian(page_for, researcher, run):
    page = page_for(make_study(researcher, run, people=1, practice=True).annotators.get().user)
    page.goto("/")
    page.get_by_role("button", name="Română").click()
    page.get_by_role("link", name="Exersează").click()
    for key, feedback in [("1", "Corect"), ("1", "Noi am spune: non-DE"), ("2", "Corect"), ("1", "Corect")]:
        expect(page.locator(".answers")).to_be_visible()
        page.wait_for_load_state()
        page.keyboard.press(key)
        expect(page.get_by_role("status")).to_contain_text(feedback)
        page.locator("[autofocus]").press("Enter")
    expect(page.locator("#saving")).to_have_text("Totul e salvat")
    expect(page.locator("#word")).not_to_be_empty()


LEFT_EDGES = """(item, words) => words.map((word) => {
  const walker = document.createTreeWalker(item, NodeFilter.SHOW_TEXT);
  while (!walker.nextNode().data.includes(word));
  const range = new Range(), at = walker.currentNode.data.indexOf(word);
  range.setStart(walker.currentNode, at);
  range.setEnd(walker.currentNode, at + word.length);
  return range.getBoundingClientRect().left;
})"""


@pytest.mark.parametrize(
    "language, sentence, words, direction",
    [
        (
            "he",
            ["Google ", "מכחישה", " כל קשר עם NASA היום."],
            ["Google", "מכחישה", "כל", "NASA", "היום"],
            -1,
        ),
        ("ar", ["الشركة ", "تنفي", " أي صلة مع NASA اليوم."], ["الشركة", "تنفي", "أي", "NASA", "اليوم"], -1),
        ("zh", ["公司", "否认", "与NASA有任何联系。"], ["公司", "否认", "NASA", "任何"], 1),
    ],
)
def test_a_marked_sentence_keeps_its_order(page_for, study, annotator, language, sentence, words, direction):
    Corpus.objects.update(language=language)
    study.items.update(sentences=[sentence], marks=None)
    page = page_for(annotator.user)
    page.goto("/")
    expect(page.locator(f"#sentences[lang={language}] mark")).to_have_text(sentence[1])
    edges = page.locator("#sentences li").evaluate(LEFT_EDGES, words)
    assert edges == sorted(edges)[::direction]


def test_markup_in_a_word_stays_text(page_for, researcher, run):
    study, word = make_study(researcher, run, people=1, is_open=False, distractor_share=0), "<img src=x>"
    study.rankings.all().delete()
    studies.add_rankings(researcher, study, [Ranking(name="typed", words=[word])])
    studies.open_for_labelling(researcher, study)
    page = page_for(study.annotators.get().user)
    page.goto("/")
    expect(page.locator("#word")).to_have_text(word)

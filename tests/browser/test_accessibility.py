import pytest
from axe_playwright_python.sync_playwright import Axe

from annotate.services import lexicons, studies
from tests.support.making import label_all, make_study

LOOKS = [
    pytest.param({"color_scheme": "light", "viewport": {"width": 1280, "height": 800}}, id="light desktop"),
    pytest.param({"color_scheme": "dark", "viewport": {"width": 360, "height": 640}}, id="dark phone"),
]


def faults(page, paths):
    found = []
    for path in paths:
        assert page.goto(path).ok, path
        for violation in Axe().run(page).response["violations"]:
            found.append((path, violation["id"], violation["nodes"][0]["html"]))
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            found.append((path, "scrolls sideways"))
    return found


@pytest.mark.parametrize("look", LOOKS)
def test_staff_pages(page_for, admin, run, look):
    study = make_study(admin, run)
    label_all(study.annotators.first())
    studies.close(admin, study)
    lexicon = lexicons.from_study(admin, study)
    paths = [
        *[f"/lexicons/{lexicon.pk}/", f"/lexicons/{lexicon.pk}/entries/{lexicon.entries[0].key}/"],
        *["/corpora/", f"/corpora/{run.corpus_id}/", "/runs/", f"/runs/{run.pk}/"],
        *[f"/runs/{run.pk}/word/?word=denied", "/studies/", "/studies/new/"],
        *[f"/studies/{study.pk}/{tab}" for tab in ("", "pool/", "settings/", "log/", "late/")],
        *["/people/", "/account/", "/account/password/", "/sign-in/"],
    ]
    assert faults(page_for(admin, **look), paths) == []


@pytest.mark.parametrize("look", LOOKS)
def test_annotator_pages(page_for, researcher, study, annotator, look):
    page, home = page_for(annotator.user, **look), f"/label/{study.pk}/"
    assert faults(page, [home + tab for tab in ("", "guidelines/", "practice/", "practice/?answer=DE")]) == []
    label_all(annotator)
    label_all(study.annotators.last(), lambda word: "Hard")
    assert faults(page, [home, f"{home}review/"]) == []
    studies.start_conference(researcher, study)
    assert faults(page, [f"{home}conference/"]) == []

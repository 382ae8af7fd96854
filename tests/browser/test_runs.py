from playwright.sync_api import expect

from delearn.discovery import Settings
from runs import steps
from runs.models import Job, Run
from runs.services import runs
from tests.support.making import make_corpus
from tests.support.romanian import romanian_text

ROMANIAN = "Refuză vreo vină și orice pedeapsă. Evită vreun conflict, oricare ar fi, sau vreuna dintre ele."


def test_a_press_that_spans_a_refresh_still_cancels(admin, corpus, page_for):
    run, page = runs.launch(admin, corpus, Settings("robust")), page_for(admin)
    page.goto(f"/runs/{run.pk}/")
    button = page.get_by_role("button", name="Cancel").element_handle()
    Job.objects.filter(pk=run.job_id).update(status="running", progress=0.5)
    expect(page.get_by_role("status")).to_contain_text("50%")
    button.hover()
    page.mouse.down()
    with page.expect_response(page.url):
        Job.objects.filter(pk=run.job_id).update(progress=0.6)
    page.mouse.up()
    expect(page.get_by_text("This was cancelled.")).to_be_visible()


def test_a_page_says_when_it_cannot_follow_its_job(admin, corpus, page_for):
    run, page = runs.launch(admin, corpus, Settings("robust")), page_for(admin)
    page.goto(f"/runs/{run.pk}/")
    state = page.get_by_text("Waiting for a worker")
    page.context.set_offline(True)
    expect(page.get_by_text("The server does not answer")).to_be_visible()
    expect(state).to_be_hidden()
    page.context.set_offline(False)
    expect(state).to_be_visible()
    expect(page.get_by_text("The server does not answer")).to_be_hidden()

    signed_out = page_for(admin)
    signed_out.goto(page.url)
    signed_out.context.clear_cookies()
    expect(signed_out.get_by_role("alert")).to_contain_text("You have been signed out")

    runs.delete(admin, run)
    expect(page.get_by_text("This has been deleted.")).to_be_visible()
    expect(state).to_be_hidden()


def test_the_launch_form_keeps_what_was_typed_and_attached(admin, corpus, page_for):
    page = page_for(admin)
    page.goto(f"/corpora/{corpus.pk}/")
    expect(page.get_by_role("region", name="The seeds in this corpus")).to_be_visible()
    page.get_by_text("More settings").click()
    page.get_by_label("only from this list").set_input_files(
        {"name": "npis.txt", "mimeType": "", "buffer": b"some\nat all\n"}
    )
    (corpus.index_folder / "tokens").unlink()
    page.get_by_role("button", name="Launch").click()
    expect(page.get_by_role("alert").filter(has_text="being rebuilt")).to_be_visible()

    page.get_by_label("Seeds", exact=True).fill("any, kettle")
    steps.work_on(corpus.job_id)
    expect(page.get_by_role("progressbar")).to_be_hidden()
    expect(page.get_by_role("region", name="The seeds in this corpus")).to_contain_text("kettle")
    page.get_by_role("button", name="Launch").click()
    page.wait_for_url("**/runs/*/")
    expected = {"seeds": ["any", "kettle"], "npi_list": ["some", "at all"]}
    assert Run.objects.get().settings.items() >= expected.items()


def test_the_seed_table_follows_the_method_and_fits_a_phone(admin, page_for):
    corpus, page = make_corpus(admin, ROMANIAN, "ro"), page_for(admin, viewport={"width": 320, "height": 640})
    page.goto(f"/corpora/{corpus.pk}/")
    table = page.get_by_role("region", name="The seeds in this corpus")
    expect(table).to_contain_text("oricăror")
    assert table.evaluate("table => table.scrollWidth <= table.clientWidth")
    page.get_by_label("Method").select_option("robust")
    expect(page.get_by_text("robust uses vreo, vreun, orice.")).to_be_visible()
    page.get_by_label("Method").select_option("paper")
    expect(table.locator("bdi")).to_have_text(["vreo", "vreun"])
    page.get_by_role("button", name="+ vreuna").click()
    expect(page.get_by_label("Seeds", exact=True)).to_have_value("vreo, vreun, vreuna")


def test_suggested_seeds_are_added_with_a_click(admin, page_for):
    corpus, page = make_corpus(admin, romanian_text(), "und"), page_for(admin)
    page.goto(f"/corpora/{corpus.pk}/")
    page.get_by_role("button", name="Suggest seeds").click()
    expect(page.get_by_role("status")).to_contain_text("Waiting for a worker")
    page.get_by_label("Seeds", exact=True).fill("mai")
    steps.see_through(Job.objects.get(name__startswith="seeds"))
    for word in ("vreun", "nu"):
        page.get_by_role("button", name=f"+ {word}", exact=True).click()
    expect(page.get_by_text("negation seldom licenses")).to_contain_text(": mai")
    page.get_by_role("button", name="Launch").click()
    page.wait_for_url("**/runs/*/")
    assert Run.objects.get().settings.items() >= {"seeds": ["mai", "vreun"], "known": ["nu"]}.items()

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client

from annotate.models import Study
from delearn_base.submissions.models import Submission
from runs.models import Corpus, Run
from tests.support.making import client_for


def token_on(client, path):
    return {
        "csrfmiddlewaretoken": re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(path).text)[
            1
        ]
    }


@pytest.mark.django_db(transaction=True)
def test_a_form_sent_many_times_at_once_takes_effect_once(admin, corpus):
    client, path = client_for(admin), f"/corpora/{corpus.pk}/"
    fields = token_on(client, path) | {"method": "paper", "seeds": "any"}

    def send(_):
        tab = Client()
        tab.cookies.load({name: each.value for name, each in client.cookies.items()})
        place = tab.post(path, fields)["Location"]
        connection.close()
        return place

    with ThreadPoolExecutor(5) as threads:
        assert set(threads.map(send, range(5))) == {f"/runs/{Run.objects.get().pk}/"}


def test_other_fields_another_file_or_a_fresh_page_make_another_submission(admin):
    client = client_for(admin)
    page = token_on(client, "/corpora/")
    sent = [(page, "a", b"one"), (page, "a", b"one"), (page, "b", b"one"), (page, "a", b"two")]
    for token, name, text in [*sent, (token_on(client, "/corpora/"), "a", b"one")]:
        client.post(
            "/corpora/",
            token | {"name": name, "language": "en", "uploads": SimpleUploadedFile("t.txt", text)},
        )
    assert [each.source(0).read_bytes() for each in Corpus.objects.order_by("id")] == [
        b"one",
        b"one",
        b"two",
        b"one",
    ]


def test_a_repeated_answer_brings_its_message(researcher, study):
    client, path = client_for(researcher), f"/studies/{study.pk}/settings/"
    fields = token_on(client, path) | {"name": "Renamed"}
    client.post(path, fields)
    del client.cookies["messages"]
    Study.objects.update(name="Renamed again")
    assert "Saved." in client.post(path, fields, follow=True).text
    assert Study.objects.get().name == "Renamed again"


def test_an_answer_is_for_its_own_browser_alone(researcher, outsider):
    client = client_for(researcher)
    fields = token_on(client, "/account/") | {"name": "script"}
    secret = client.post("/account/", fields).context["secret"]
    assert secret.encode() not in bytes(Submission.objects.get().answer)
    client.force_login(outsider)
    assert secret not in client.post("/account/", fields).text

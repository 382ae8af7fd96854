import re

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from delearn_site.accounts import services
from delearn_site.accounts.models import Token, User
from tests.support.lab import PASSWORD
from tests.support.making import client_for


def choose_password(link, username):
    client = Client()
    form = client.get(link, follow=True).request["PATH_INFO"]
    client.post(form, {"username": username, "new_password1": PASSWORD, "new_password2": PASSWORD})
    return client


def sign_in(username, password=PASSWORD):
    return Client().post("/sign-in/", {"username": username, "password": password})


def test_the_first_admin_link_works_once(db):
    link = services.first_admin_link()
    assert choose_password(link, "Head").get("/people/").status_code == 200
    assert "no longer works" in Client().get(link, follow=True).text
    assert services.first_admin_link() is None
    assert sign_in("HEAD").status_code == 302


def test_an_admin_adds_a_person_who_chooses_their_own_password(admin):
    page = client_for(admin).post("/people/", {"username": "colleague", "role": "researcher"})
    assert not User.objects.get(username="colleague").has_usable_password()
    colleague = choose_password(page.context["link"], "colleague")
    assert colleague.get("/studies/").status_code == 200


@pytest.mark.parametrize(
    "method, path",
    [
        ("get", "/people/"),
        ("get", "/log/"),
        ("get", "/api/log/"),
        ("post", "/people/{admin}/"),
        ("post", "/people/{admin}/link/"),
        ("post", "/api/users/"),
        ("post", "/api/users/{admin}/password-link/"),
    ],
)
def test_only_admins_manage_people(admin, researcher, method, path):
    fields = {"username": "accomplice", "role": "admin"}
    assert getattr(client_for(researcher), method)(path.format(admin=admin.pk), fields).status_code == 403


def test_sign_in_is_rate_limited_even_for_the_right_password(admin):
    choose_password(services.password_link(None, admin), "admin")
    assert {sign_in("admin", "wrong").status_code for _ in range(services.SIGN_IN_ATTEMPTS)} == {200}
    assert sign_in("Admin").status_code == 429


def test_a_token_is_stored_hashed_and_works_until_revoked(researcher):
    made = client_for(researcher).post("/api/tokens/", {"name": "notebook"}).json()
    script = Client(headers={"authorization": f"Bearer {made['secret']}"})
    assert made["secret"] not in str(list(Token.objects.values()))
    assert script.get("/api/studies/").status_code == 200
    script.delete(f"/api/tokens/{made['id']}/")
    assert script.get("/api/studies/").status_code == 401


def test_deactivating_a_person_ends_their_session_and_tokens(admin, researcher):
    browser, (_, secret) = client_for(researcher), services.create_token(researcher, "notebook")
    client_for(admin).post(f"/people/{researcher.pk}/", {"role": "researcher"})
    assert browser.get("/studies/").status_code == 302
    assert Client().get("/api/studies/", headers={"authorization": f"Bearer {secret}"}).status_code == 401


def test_a_session_ends_when_it_expires(researcher):
    browser = client_for(researcher)
    Session.objects.update(expire_date=timezone.now())
    assert browser.get("/studies/").status_code == 302


def test_an_admin_cannot_lock_the_lab_out(admin):
    client_for(admin).post(f"/people/{admin.pk}/", {"role": "researcher", "is_active": "on"})
    assert User.objects.get(pk=admin.pk).is_admin


def test_pages_forbid_inline_and_foreign_code_and_are_not_cached(researcher):
    headers = client_for(researcher).get("/studies/").headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert not re.search(r"unsafe|\*|http", headers["Content-Security-Policy"])
    assert "no-store" in headers["Cache-Control"]

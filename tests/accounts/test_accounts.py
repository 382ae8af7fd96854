import re
from datetime import UTC, datetime

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from delearn_base.accounts import services
from delearn_base.accounts.models import Token, User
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
        ("post", "/people/save/"),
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


def people_page(admin):
    """A function that sends the page as it is now, with some fields changed."""
    browser = client_for(admin)
    shown = {
        name: value
        for row in browser.get("/people/").context["rows"]
        for field in row
        for name, value in [(field.html_name, field.initial), (field.html_initial_name, field.initial)]
    }
    return lambda changes: browser.post("/people/save/", shown | changes, follow=True)


def test_people_saves_every_changed_row_and_undoes_nothing_from_an_old_tab(admin, researcher, outsider):
    old_tab = people_page(admin)
    page = people_page(admin)({f"{researcher.pk}-is_active": False, f"{outsider.pk}-role": "admin"})
    assert "Saved outsider, researcher." in page.text
    services.add_staff(admin, "newcomer", "admin")
    assert "Saved researcher." in old_tab({f"{researcher.pk}-role": "admin"}).text
    assert set(User.objects.values_list("role", flat=True)) == {"admin"}
    assert list(User.objects.filter(is_active=False)) == [researcher]


def test_deactivating_a_person_ends_their_sessions_links_and_tokens_for_good(admin, researcher):
    choose_password(services.password_link(admin, researcher), "researcher")
    researcher.refresh_from_db()
    browsers, (_, secret) = [client_for(researcher) for _ in range(2)], services.create_token(researcher, "x")
    personal, link = services.sign_in_link(researcher, 1), services.password_link(admin, researcher)
    for is_active, browser in zip([False, True], browsers, strict=True):
        services.change_staff(admin, researcher, is_active=is_active)
        assert browser.get("/studies/").status_code == 302
        assert Client().get("/api/studies/", headers={"authorization": f"Bearer {secret}"}).status_code == 401
        assert Client().get(personal).status_code == 410
        choose_password(link, "renamed")
        assert not User.objects.filter(username="renamed").exists()
    assert sign_in("researcher").status_code == 302


def test_a_deactivated_person_has_no_password_link(admin, researcher):
    link = services.password_link(admin, researcher)
    User.objects.filter(pk=researcher.pk).update(is_active=False)
    assert "no longer works" in Client().get(link, follow=True).text
    assert "is deactivated" in client_for(admin).post(f"/api/users/{researcher.pk}/password-link/").text


def test_a_new_password_link_ends_the_old_one_and_no_session(admin, researcher):
    browser = client_for(researcher)
    old, new = (services.password_link(admin, researcher) for _ in range(2))
    assert "no longer works" in Client().get(old, follow=True).text
    assert browser.get("/studies/").status_code == 200
    assert choose_password(new, "researcher").get("/studies/").status_code == 200


def test_a_changed_password_is_confirmed(admin):
    browser, new = choose_password(services.password_link(None, admin), "admin"), "another long walk"
    fields = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    assert "Your password is changed" in browser.post("/account/password/", fields, follow=True).text


def test_an_open_form_outlives_new_links_for_its_person_but_not_a_switch(db):
    browser = Client(enforce_csrf_checks=True)
    person, other = services.add_annotator_account(), services.add_annotator_account()
    browser.get(link := services.sign_in_link(person, 1))
    form = {"csrfmiddlewaretoken": browser.cookies["csrftoken"].value, "language": "ro"}

    def form_works():
        return browser.post("/language/", form).status_code != 403

    assert browser.get(link).url == "/" and form_works()
    services.revoke_links(person)
    assert browser.get(services.sign_in_link(person, 1)).url == "/" and form_works()
    services.revoke_links(person)
    assert browser.get(services.sign_in_link(other, 1)).url == "/" and not form_works()


def test_a_dead_link_says_whether_it_expired(db):
    link = services.sign_in_link(person := services.add_annotator_account(), 1)
    person.links.update(expires_at=datetime(2020, 3, 9, tzinfo=UTC))
    assert "It expired on 9 March 2020." in Client().get(link).text
    services.revoke_links(person)
    assert "replaced or revoked" in Client().get(link).text


def test_a_cookie_with_a_nul_is_no_session(db):
    assert Client().get("/studies/", headers={"cookie": r'sessionid="abcdefgh\000"'}).status_code == 302


def test_a_session_ends_when_it_expires(researcher):
    browser = client_for(researcher)
    Session.objects.update(expire_date=timezone.now())
    assert browser.get("/studies/").status_code == 302


def test_an_admin_cannot_lock_the_lab_out(admin):
    assert "another admin" in people_page(admin)({f"{admin.pk}-role": "researcher"}).text
    assert User.objects.get(pk=admin.pk).is_admin


def test_pages_forbid_inline_and_foreign_code_and_are_not_cached(researcher):
    headers = client_for(researcher).get("/studies/").headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert not re.search(r"unsafe|\*|http", headers["Content-Security-Policy"])
    assert "no-store" in headers["Cache-Control"]

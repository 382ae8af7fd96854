"""A browser signs in and labels through a TLS proxy that is as unhelpful as proxies come."""

import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.browser.conftest import browser, new_page  # noqa: F401
from tests.support import trials
from tests.support.lab import PASSWORD, Lab, self_signed, wait_until
from tests.support.text import corpus_text


class Relay(BaseHTTPRequestHandler):
    """Sends no X-Forwarded headers, replaces Host, and forbids referrers."""

    def relay(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        del self.headers["Host"]
        with closing(HTTPConnection("127.0.0.1", self.server.lab_port)) as upstream:
            upstream.request(self.command, self.path, body, dict(self.headers))
            answer = upstream.getresponse()
            self.send_response_only(answer.status)
            for name, value in answer.getheaders():
                if name != "Transfer-Encoding":
                    self.send_header(name, "no-referrer" if name == "Referrer-Policy" else value)
            self.end_headers()
            self.wfile.write(answer.read())

    do_GET = do_POST = relay


@contextmanager
def tls_proxy(lab):
    context, certificate = self_signed(lab.folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as proxy:
        proxy.socket = context.wrap_socket(proxy.socket, server_side=True, do_handshake_on_connect=False)
        proxy.lab_port = lab.port
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        yield f"https://127.0.0.1:{proxy.server_port}", certificate
        proxy.shutdown()


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with Lab(tmp_path_factory.mktemp("lab")) as lab, tls_proxy(lab) as (public_url, certificate):
        lab.environment["DELEARN_PUBLIC_URL"] = public_url
        lab.start()
        lab.site, lab.certificate = public_url, certificate
        lab.admin = admin = lab.create_admin()
        lab.run = trials.launch(
            admin, trials.done(admin, trials.upload(admin, corpus_text())), **trials.SMALL_RUN
        )
        yield lab


def test_staff_sign_in_and_annotators_label(lab, new_page):  # noqa: F811
    page = new_page(ignore_https_errors=True)
    page.goto(f"{lab.site}/runs/")
    page.fill("[name=username]", "admin")
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(f"{lab.site}/runs/")
    assert all(cookie["secure"] for cookie in page.context.cookies())

    _, [link] = trials.open_study(lab.admin, lab.run, 1)
    assert link.startswith(f"{lab.site}/join/")
    page = new_page(ignore_https_errors=True, service_workers="block")  # they need a trusted certificate
    page.goto(link)
    page.locator("[data-label=DE]").first.click()
    assert [label for _, _, label in wait_until(lambda: trials.stored_labels(lab))] == ["DE"]


def test_a_foreign_origin_is_refused(lab):
    def status(origin):
        return lab.admin.post("/account/", data={"name": "a token"}, headers={"Origin": origin}).status_code

    assert status(lab.site) == 200
    for origin in (
        "https://elsewhere.example.org",
        "https://127.0.0.1",
        lab.site.replace("https", "http"),
        "null",
    ):
        assert status(origin) == 403
        assert (
            lab.admin.post("/api/tokens/", json={"name": "x"}, headers={"Origin": origin}).status_code == 403
        )

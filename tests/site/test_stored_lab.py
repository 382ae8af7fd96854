import shutil

import pytest

from tests.support import stored, trials

PAGES = ["corpora/1/", "runs/1/", "studies/1/", "studies/1/results/", "studies/1/agreement/", "lexicons/1/"]


def holds(now, then):
    """Whether all that was said then is still said. Later versions may say more."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def assert_opens_whole(lab, then):
    lab.start()
    script = lab.visitor()
    script.headers["Authorization"] = f"Bearer {then['token']}"
    trials.done(script, "corpora/1/")
    assert then["answers"]["studies/1/labels/"]["count"] and then["answers"]["lexicons/1/"]["operators"]
    for path, answer in then["answers"].items():
        assert holds(script.api("GET", path), answer), path
    assert trials.rankings(script, trials.launch(script, "corpora/1/", **trials.SMALL_RUN))

    admin = lab.sign_in()
    for page in PAGES:
        assert admin.get(f"/{page}", allow_redirects=False).status_code == 200, page
    return admin


@pytest.fixture
def opened(lab):
    """From its data folder on SQLite, and from its backup on PostgreSQL."""

    def open_whole(archive):
        then = stored.unpack(lab.folder, archive)
        if lab.postgres:
            shutil.rmtree(lab.data)
            lab.command("restore", lab.folder / "backup.zip").check_returncode()
        return assert_opens_whole(lab, then), then

    return open_whole


def test_the_finished_lab_opens_whole(opened):
    opened(stored.FINISHED)


def test_the_busy_lab_opens_whole_and_its_work_goes_on(lab, opened):
    admin, then = opened(stored.BUSY)

    if not lab.postgres:  # a backup holds no sessions
        signed_in = 0
        for (key,) in lab.rows("SELECT session_key FROM django_session"):
            visitor = lab.visitor()
            visitor.cookies["sessionid"] = key
            signed_in += "/sign-in/" not in visitor.get("/").url
        assert signed_in == 7  # the admin twice, and five annotators who were not retired

    for path in then["jobs"]["cancelled"]:
        admin.api("POST", f"{path}retry/")
    for path in then["jobs"]["waiting"] + then["jobs"]["cancelled"]:
        trials.done(admin, path)

    for each in admin.api("GET", "studies/2/annotators/")["results"]:
        if each["state"] in ("labelling", "not started"):
            link = admin.api("POST", f"studies/2/annotators/{each['id']}/link/")["link"]
            stored.label_next(lab.visitor(link), 2)
    words, labels = (admin.api("GET", f"studies/2/{part}/")["count"] for part in ("words", "labels"))
    assert labels == 3 * words

import json
import os
import re
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

import annotate
from delearn_site.backup import MANIFEST
from tests.support import stored, trials
from tests.support.lab import POSTGRES, Lab
from tests.support.text import corpus_text


def succeeds(lab, *arguments):
    result = lab.command(*arguments)
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()


def refusal(lab, *arguments):
    result = lab.command(*arguments)
    assert result.returncode == 1 and re.fullmatch("delearn: .+\n", result.stderr), result.stderr
    return result.stderr


def members(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(path, contents):
    with ZipFile(path, "w") as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return path


@pytest.fixture(scope="module")
def busy(tmp_path_factory):
    """A lab that was backed up while three people labelled and a corpus waited to be indexed."""
    with Lab(tmp_path_factory.mktemp("busy")) as lab:
        lab.start("--no-worker")
        admin = lab.admin = lab.create_admin()
        worker = lab.worker()
        lab.corpus = trials.done(admin, trials.upload(admin, corpus_text()))
        lab.run = trials.launch(admin, lab.corpus, **trials.SMALL_RUN)
        lab.study, lab.invitations = trials.open_study(admin, lab.run, 3, name="Ședință “1” 🙂")
        lab.deleted = admin.api("POST", "studies/", json={"runs": [trials.id_in(lab.run)], "name": "Gone"})[
            "id"
        ]
        admin.api("DELETE", f"studies/{lab.deleted}/")
        lab.token = admin.api("POST", "tokens/", json={"name": "script"})["secret"]
        colleague = admin.api("POST", "users/", json={"username": "colleague", "role": "researcher"})["id"]
        lab.welcome = admin.api("POST", f"users/{colleague}/password-link/")["link"]
        worker.terminate()
        worker.wait()
        lab.unindexed = trials.upload(admin, corpus_text(seed=1))
        lab.backup = lab.folder / "lab.zip"
        with trials.labelling(lab, lab.study, lab.invitations) as lab.crowd:
            lab.labels_before = trials.stored_labels(lab)
            succeeds(lab, "backup", lab.backup)
        yield lab


def test_a_backup_is_one_private_moment_and_holds_up_nobody(busy):
    assert not any(trials.tally(busy, busy.crowd)[1].values())
    assert busy.backup.stat().st_mode & 0o777 == 0o600
    contents = members(busy.backup)
    assert not any(busy.admin.cookies["sessionid"].encode() in content for content in contents.values())
    assert not any("session" in name or "submission" in name for name in contents)

    def rows(table):
        columns = json.loads(contents[MANIFEST])["tables"][table]["columns"]
        lines = contents[f"tables/{table}.jsonl"].splitlines()
        return [dict(zip(columns, json.loads(line), strict=True)) for line in lines]

    judgments = rows("annotate_judgment")
    assert len(judgments) > len(busy.labels_before)
    newest = {each["card_id"]: each["made_at"] for each in judgments}
    assert newest == {card["id"]: card["made_at"] for card in rows("annotate_card") if card["label"]}


def test_a_restored_lab_carries_on(busy, lab):
    succeeds(lab, "restore", busy.backup)
    lab.start()
    assert set(trials.stored_labels(lab)) >= set(busy.labels_before)

    admin = lab.sign_in()
    assert lab.visitor().api("GET", "runs/", headers={"Authorization": f"Bearer {busy.token}"})["count"] == 1
    assert lab.visitor().get("/api/runs/", cookies=busy.admin.cookies).status_code == 401
    assert "new_password1" in lab.visitor().get(busy.welcome.replace(busy.site, lab.site)).text
    with trials.labelling(lab, busy.study, [busy.invitations[0].replace(busy.site, lab.site)]) as [annotator]:
        assert annotator.acknowledged and not annotator.errors

    trials.done(admin, busy.unindexed)
    again = trials.launch(admin, trials.done(admin, busy.corpus), **trials.SMALL_RUN)
    assert trials.rankings(admin, again) == trials.rankings(busy.admin, busy.run)
    assert trials.open_study(admin, again, 1)[0] > busy.deleted


@pytest.mark.skipif(not POSTGRES, reason="DELEARN_TEST_POSTGRES_URL is not set")
def test_a_lab_moves_to_the_other_database_unchanged(busy, tmp_path):
    """From SQLite to PostgreSQL on one stack, and back on the other. The data folder may stay."""
    with Lab(tmp_path, postgres="" if busy.postgres else POSTGRES) as other:
        shutil.copytree(busy.data / "corpora", other.data / "corpora")
        succeeds(other, "restore", busy.backup)
        succeeds(other, "backup", tmp_path / "again.zip")
    before, after = members(busy.backup), members(tmp_path / "again.zip")
    assert before.keys() == after.keys()

    def read(name, content):
        return [json.loads(line) for line in content.splitlines()] if name.startswith("tables/") else content

    differing = {name for name in before if read(name, before[name]) != read(name, after[name])}
    # The restore is logged, and unfinished indexing is planned anew.
    assert differing == {MANIFEST, "tables/accounts_event.jsonl", "tables/runs_step.jsonl"}


def test_an_older_backups_sessions_are_not_revived(lab):
    stored.unpack(lab.folder)
    shutil.rmtree(lab.data)
    assert members(lab.folder / "backup.zip")["tables/django_session.jsonl"]
    succeeds(lab, "restore", lab.folder / "backup.zip")
    assert lab.rows("SELECT * FROM accounts_user") and not lab.rows("SELECT * FROM django_session")


def test_nothing_is_overwritten(busy):
    content, labels = busy.backup.read_bytes(), trials.stored_labels(busy)
    assert "exists already" in refusal(busy, "backup", busy.backup)
    assert "already holds data" in refusal(busy, "restore", busy.backup)
    assert busy.backup.read_bytes() == content and trials.stored_labels(busy) == labels


def test_a_damaged_or_newer_backup_is_refused_and_changes_nothing(busy, lab, tmp_path):
    whole, contents = busy.backup.read_bytes(), members(busy.backup)
    manifest = json.loads(contents[MANIFEST])
    with ZipFile(busy.backup) as archive:
        inside = archive.getinfo("tables/annotate_judgment.jsonl").header_offset + 150
    (cut := tmp_path / "cut.zip").write_bytes(whole[: len(whole) // 2])
    (flipped := tmp_path / "flipped.zip").write_bytes(whole[:inside] + bytes(8) + whole[inside + 8 :])
    emptied = zipped(tmp_path / "emptied.zip", contents | {"tables/annotate_judgment.jsonl": b""})
    later = manifest | {"migrations": [*manifest["migrations"], ["runs", "9999_later"]]}

    assert "no lab to back up" in refusal(lab, "backup", tmp_path / "nothing.zip")
    key = (lab.data / "secret-key").read_text()
    for damaged in cut, flipped, emptied:
        assert "is damaged" in refusal(lab, "restore", damaged)
    assert "newer version" in refusal(
        lab, "restore", zipped(tmp_path / "later.zip", contents | {MANIFEST: json.dumps(later)})
    )
    assert (lab.data / "secret-key").read_text() == key and not (lab.data / "corpora").exists()
    assert "no lab to back up" in refusal(lab, "backup", tmp_path / "nothing.zip")


LATER_MIGRATION = """
from django.db import migrations, models

def shout(apps, editor):
    apps.get_model("annotate", "Judgment").objects.update(loud=models.functions.Upper("verdict"))

class Migration(migrations.Migration):
    dependencies = [("annotate", {last!r})]
    operations = [
        migrations.RenameField("judgment", "label", "verdict"),
        migrations.AddField("judgment", "loud", models.TextField(default="")),
        migrations.RunPython(shout),
    ]
"""


def test_a_later_version_restores_it_and_migrates_its_rows(busy, lab, tmp_path):
    later = shutil.copytree(Path(annotate.__file__).parent, tmp_path / "later" / "annotate")
    last = max(later.glob("migrations/0*.py")).stem
    (later / "migrations" / "9999_later.py").write_text(LATER_MIGRATION.format(last=last))
    today = lab.environment
    search = os.pathsep.join([str(later.parent), str(Path(annotate.__file__).parents[1])])
    lab.environment = today | {"PYTHONPATH": search, "PYTHONSAFEPATH": "1"}
    succeeds(lab, "migrate")  # tables without rows are no obstacle
    succeeds(lab, "restore", busy.backup)
    rows = lab.rows("SELECT verdict, loud FROM annotate_judgment")
    assert len(rows) > len(busy.labels_before) and all(loud == verdict.upper() for verdict, loud in rows)

    lab.environment = today
    assert "newer version" in refusal(lab, "adduser", "someone")

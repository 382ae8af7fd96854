"""A small lab, stored as it was on disk, that every later version must open. Its labels are made up.

`python -m tests.support.stored` makes it. After the first release, add new ones and leave this one be.
"""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from tests.support import trials
from tests.support.lab import Lab
from tests.support.text import OPERATORS, corpus_text

ARCHIVE = Path(__file__).with_name("stored-lab.zip")
"""Holds the data folder as data/, a backup of it as backup.zip, and what the API said as answers.json."""

PATHS = [
    "users/",
    "corpora/1/",
    "runs/1/",
    "runs/1/iterations/",
    "studies/1/",
    "studies/1/rankings/",
    "studies/1/labels/",
    "studies/1/words/",
    "studies/1/log/",
    "lexicons/1/",
]


def unpack(folder):
    with ZipFile(ARCHIVE) as archive:
        archive.extractall(folder)
    return json.loads((folder / "answers.json").read_text())


def label_everything(person, study, is_unsure):
    while cards := [card for card in person.api("GET", f"labelling/{study}/")["cards"] if not card["label"]]:
        for card in cards:
            label = "DE" if card["word"] in OPERATORS else "not DE"
            label = "Hard" if is_unsure and len(card["word"]) % 3 == 0 else label
            judgment = {"card": card["key"], "key": card["key"], "label": label, "seconds": 2}
            person.api("POST", f"labelling/{study}/labels/", json=judgment)


def fill(lab):
    admin = lab.create_admin()
    corpus = trials.done(admin, trials.upload(admin, corpus_text(600)))
    run = trials.launch(admin, corpus, **trials.SMALL_RUN)
    study, links = trials.open_study(admin, run, 3, name="Made-up test data", top_k=12)
    for number, link in enumerate(links):
        label_everything(lab.visitor(link), study, is_unsure=number == 0)
    admin.api("POST", f"studies/{study}/confer/")
    conference = f"labelling/{study}/conference/"
    disputed = conference + admin.api("GET", conference)["results"][0]["key"]
    admin.api("POST", f"{disputed}/comments/", json={"text": "Hard to say."})
    admin.api("POST", f"{disputed}/final/", json={"label": "Hard"})
    admin.api("POST", f"studies/{study}/close/")
    admin.api("POST", "lexicons/", json={"study": study})
    token = admin.api("POST", "tokens/", json={"name": "stored"})["secret"]
    return {"token": token, "answers": {path: admin.api("GET", path) for path in PATHS}}


def main():
    with TemporaryDirectory() as scratch:
        with Lab(Path(scratch), postgres="", DELEARN_BROKER_URL="") as lab:
            lab.start()
            answers = fill(lab)
        lab.command("backup", lab.folder / "backup.zip").check_returncode()
        with ZipFile(ARCHIVE, "w", ZIP_DEFLATED) as archive:
            archive.writestr("answers.json", json.dumps(answers))
            for path in [lab.folder / "backup.zip", *sorted(lab.data.rglob("*"))]:
                archive.write(path, path.relative_to(lab.folder))


if __name__ == "__main__":
    main()

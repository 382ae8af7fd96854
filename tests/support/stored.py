"""Small labs, stored as they were on disk, that every later version must open. Their labels are made up.

Both were stored by 920116d. The finished one has a closed study and its lexicon. The busy one also has a
follow-up run, a study in mid-labelling, an evaluation, and a waiting and a cancelled job of each kind.

Each has the data folder as data/, a backup of it as backup.zip, and what the API said as answers.json.
`python -m tests.support.stored FILE` stores another. Never store one again under an old name.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from tests.support import trials
from tests.support.lab import Lab
from tests.support.text import OPERATORS, corpus_text

FINISHED, BUSY = (Path(__file__).with_name(name) for name in ("stored-lab.zip", "stored-busy-lab.zip"))

PAIRS = """id\ttext\thypothesis\tlabel
a\tThe mayor banned dogs.\tThe mayor banned poodles.\tyes
b\tThe mayor banned poodles.\tThe mayor banned dogs.\tno
c\tThe baker owns a poodle.\tThe baker owns a dog.\tyes
"""
STUDY_PARTS = ["", "rankings/", "labels/", "words/", "annotators/", "log/", "results/annotators/"]
PATHS = [
    "users/",
    "corpora/1/",
    *(f"runs/{run}/{part}" for run in (1, 2) for part in ("", "iterations/")),
    *(f"studies/{study}/{part}" for study in (1, 2) for part in STUDY_PARTS),
    "lexicons/1/",
    "evaluations/1/",
    "evaluations/1/pairs/",
]


def unpack(folder, archive=FINISHED):
    with ZipFile(archive) as opened:
        opened.extractall(folder)
    return json.loads((folder / "answers.json").read_text())


def label_next(person, study, count=10**6, is_unsure=False):
    for _ in range(count):
        cards = person.api("GET", f"labelling/{study}/")["cards"]
        if not (card := next((card for card in cards if not card["label"]), None)):
            return
        label = "DE" if card["word"] in OPERATORS else "not DE"
        label = "Hard" if is_unsure and len(card["word"]) % 3 == 0 else label
        judgment = {"card": card["key"], "key": card["key"], "label": label, "seconds": 2}
        person.api("POST", f"labelling/{study}/labels/", json=judgment)


def finish_a_study(lab, admin, run):
    study, links = trials.open_study(admin, run, 3, name="Made-up test data", top_k=12)
    for number, link in enumerate(links):
        label_next(lab.visitor(link), study, is_unsure=number == 0)
    admin.api("POST", f"studies/{study}/confer/")
    disputes = f"labelling/{study}/conference/"
    disputed = disputes + admin.api("GET", disputes)["results"][0]["key"]
    admin.api("POST", f"{disputed}/comments/", json={"text": "Hard to say."})
    admin.api("POST", f"{disputed}/final/", json={"label": "Hard"})
    admin.api("POST", f"studies/{study}/close/")
    return admin.api("POST", "lexicons/", json={"study": study})["id"]


def begin_a_study(lab, admin, run):
    """One annotator has handed in, one is halfway, one has retired and one has not begun."""
    settings = {"name": "Made-up work in hand", "top_k": 40, "overlap": 3, "repeat_share": 0.2}
    study, links = trials.open_study(admin, run, 4, **settings)
    finished, halfway, retired = map(lab.visitor, links[:3])
    label_next(retired, study, 4)
    leaver = admin.api("GET", f"studies/{study}/annotators/")["results"][2]["id"]
    admin.api("POST", f"studies/{study}/annotators/{leaver}/retire/")
    label_next(finished, study)
    finished.api("POST", f"labelling/{study}/hand-in/")
    label_next(halfway, study, 9, is_unsure=True)


def evaluate(admin, lexicon):
    chosen = {"systems": ["monotone", "ment"], "lexicons": ["default", lexicon]}
    made = admin.api("POST", "evaluations/", data=chosen, files={"file": ("pairs.tsv", PAIRS)})
    return f"evaluations/{made['id']}/"


def leave_jobs(admin, corpus, lexicon):
    """With no worker running: a waiting and a cancelled job of each kind."""
    starters = [
        lambda: trials.upload(admin, corpus_text(50)),
        lambda: trials.launch(admin, corpus, **trials.SMALL_RUN),
        lambda: evaluate(admin, lexicon),
    ]
    waiting, cancelled = ([start() for start in starters] for _ in range(2))
    for path in cancelled:
        admin.api("POST", f"{path}cancel/")
    return {"waiting": waiting, "cancelled": cancelled}


def fill(lab):
    lab.start("--no-worker")
    worker, admin = lab.worker(), lab.create_admin()
    corpus = trials.done(admin, trials.upload(admin, corpus_text(600)))
    lexicon = finish_a_study(lab, admin, trials.launch(admin, corpus, **trials.SMALL_RUN))
    guided = admin.api("POST", f"lexicons/{lexicon}/runs/", json={"corpus": 1, **trials.SMALL_RUN})
    begin_a_study(lab, admin, f"runs/{guided['id']}/")
    trials.done(admin, evaluate(admin, lexicon))
    worker.terminate()
    worker.wait()
    jobs = leave_jobs(admin, corpus, lexicon)
    token = admin.api("POST", "tokens/", json={"name": "stored"})["secret"]
    answers = {path: admin.api("GET", path) for path in PATHS}
    return {"token": token, "jobs": jobs, "answers": answers}


def main(target):
    with TemporaryDirectory() as scratch:
        with Lab(Path(scratch), postgres="", DELEARN_BROKER_URL="") as lab:
            answers = fill(lab)
        lab.command("backup", lab.folder / "backup.zip").check_returncode()
        with ZipFile(target, "x", ZIP_DEFLATED) as archive:
            archive.writestr("answers.json", json.dumps(answers))
            for path in [lab.folder / "backup.zip", *sorted(lab.data.rglob("*"))]:
                archive.write(path, path.relative_to(lab.folder))


if __name__ == "__main__":
    main(sys.argv[1])

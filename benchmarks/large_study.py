"""Open a study of the largest size, and retire an annotator, while someone labels in another study.

Usage: python -m benchmarks.large_study FILE [--language en]

DELEARN_TEST_DATABASE_URL and DELEARN_TEST_BROKER_URL choose the stack, as they do for the tests.
"""

import argparse
import re
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from xopen import xopen

from tests.support import trials
from tests.support.lab import Lab

OUTPUTS, TOP_K, ANNOTATORS = 6666, 1000, 200  # with their distractors, the outputs make 9,999 words


def draft(admin, run, words, overlap):
    settings = {"runs": [trials.id_in(run)], "name": "Large", "top_k": TOP_K, "overlap": overlap}
    study = f"studies/{admin.api('POST', 'studies/', json=settings)['id']}/"
    for ranking in admin.api("GET", f"{study}rankings/")["results"]:
        admin.api("DELETE", f"{study}rankings/{ranking['id']}/")
    for start in range(0, len(words), TOP_K):
        listed = "\n".join(["word", *words[start : start + TOP_K]])
        admin.api("POST", f"{study}imports/ranking/", files={"file": (f"{start}.csv", listed)})
    people = [admin.api("POST", f"{study}annotators/", json={"name": f"S{n}"}) for n in range(ANNOTATORS)]
    return study, people[0]["id"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--language", default="en")
    options = parser.parse_args()
    with xopen(options.file, encoding="utf-8") as file:
        text = file.read()
    commonest = Counter(re.findall(r"\b[a-z]{3,}\b", text)).most_common(2 * OUTPUTS)
    words = [word for word, _ in commonest[::2]]
    with TemporaryDirectory() as folder, Lab(Path(folder)) as lab:
        lab.start()
        admin = lab.create_admin()
        corpus = trials.done(admin, trials.upload(admin, text, language=options.language))
        run = trials.done(admin, trials.launch(admin, corpus, method="robust", iterations=0))
        elsewhere = trials.open_study(admin, run, 1)
        study, _ = draft(admin, run, words, None)
        start = time.monotonic()
        admin.api("POST", f"{study}open/")
        print(f"With nobody labelling, open took {time.monotonic() - start:.1f} s", flush=True)
        for overlap in (None, 3, 100):
            study, leaver = draft(admin, run, words, overlap)
            for action in ("open/", f"annotators/{leaver}/retire/"):
                with trials.labelling(lab, *elsewhere) as (labeller,):
                    start = time.monotonic()
                    admin.api("POST", study + action)
                    seconds = time.monotonic() - start
                size, waits = admin.api("GET", f"{study}size/")["words"], labeller.waits
                print(
                    f"{size:,} words, each to {overlap or 'everyone'}: {action.split('/')[-2]} took "
                    f"{seconds:.1f} s; the slowest of {len(waits):,} labels elsewhere took "
                    f"{max(waits):.2f} s, with {len(labeller.errors)} errors"
                )


if __name__ == "__main__":
    main()

"""`kill -9` of the worker, the web server and the broker, at seeded moments of indexing and ranking.

Usage: python -m benchmarks.crashes FILE... [--language en] [--moments 20]

DELEARN_TEST_DATABASE_URL and DELEARN_TEST_BROKER_URL choose the stack, as they do for the tests. The broker
that is killed is a Redis that this starts. Three annotators label throughout.
"""

import argparse
import random
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support import trials


def trial(lab, admin, contents, language, victim=None, phase=None, delay=0.0):
    """Index and rank. Gives the run, each phase's seconds, and whether the kill met unfinished work."""
    seconds, was_busy = {}, False

    def see_through(name, path):
        nonlocal was_busy
        start = time.monotonic()
        if name == phase:
            time.sleep(delay)
            lab.kill(victim)
            was_busy = bool(lab.rows("SELECT id FROM runs_job WHERE status IN ('waiting', 'running')"))
            lab.revive(victim)
        trials.done(admin, path)
        seconds[name] = time.monotonic() - start
        return path

    corpus = see_through("indexing", trials.upload(admin, *contents, language=language))
    run = see_through(
        "ranking", trials.launch(admin, corpus, method="paper", min_frequency=30, min_contexts=5)
    )
    return run, seconds, was_busy


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--language", default="en")
    parser.add_argument("--moments", type=int, default=20)
    options = parser.parse_args()
    text, chance = ([file.read_bytes() for file in options.files], options.language), random.Random(0)
    with TemporaryDirectory() as folder, trials.CrashableLab(Path(folder), lease_seconds=4) as lab:
        lab.start_all()
        admin, differing = lab.create_admin(), 0
        first, _, _ = trial(lab, admin, *text)
        expected = trials.rankings(admin, first)
        with trials.labelling(lab, *trials.open_study(admin, first, 3, top_k=200)) as crowd:
            _, usual, _ = trial(lab, admin, *text)
            for victim in "worker", "web server", "broker":
                same = busy = 0
                for moment in range(options.moments):
                    phase = list(usual)[moment % 2]
                    run, _, was_busy = trial(lab, admin, *text, victim, phase, chance.random() * usual[phase])
                    same, busy = same + (trials.rankings(admin, run) == expected), busy + was_busy
                    for path in run, f"corpora/{admin.api('GET', run)['corpus']}/":
                        admin.api("DELETE", path)
                differing += options.moments - same
                print(
                    f"{victim}: {options.moments} kills, {busy} during a job, {same} same rankings",
                    flush=True,
                )
        count, faults = trials.tally(lab, crowd)
        print(f"{count:,} labels acknowledged, {sum(each.unanswered for each in crowd):,} resends; {faults}")
    sys.exit(bool(differing or any(faults.values())))


if __name__ == "__main__":
    main()

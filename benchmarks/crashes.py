"""`kill -9` of the worker, the web server and the broker, at seeded moments of indexing and ranking.

Usage: python -m benchmarks.crashes FILE... [--language en] [--moments 20]

DELEARN_TEST_DATABASE_URL and DELEARN_TEST_BROKER_URL choose the stack, as they do for the tests. The broker
that is killed is a Redis that this starts. Three annotators are labelling at every kill.
"""

import argparse
import random
import sys
import time
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support import trials

RUN = {"method": "paper", "min_frequency": 30, "min_contexts": 5}


class Trials:
    def __init__(self, lab, files, language):
        self.lab, self.admin, self.crowd, self.seconds = lab, lab.create_admin(), [], {}
        self.upload = partial(trials.upload, self.admin, *map(Path.read_bytes, files), language=language)
        self.corpus = trials.done(self.admin, self.upload())
        self.expected = trials.rankings(self.admin, run := self.launch(self.corpus))
        self.study = trials.open_study(self.admin, run, 3, top_k=200)
        for phase in "indexing", "ranking":
            with trials.labelling(lab, *self.study) as crowd:
                path, start = self.begin(phase), time.monotonic()
                trials.done(self.admin, path)
                self.seconds[phase] = time.monotonic() - start
            self.crowd += crowd

    def launch(self, corpus):
        return trials.launch(self.admin, corpus, **RUN)

    def begin(self, phase):
        return self.upload() if phase == "indexing" else self.launch(self.corpus)

    def is_busy(self):
        return bool(self.lab.rows("SELECT id FROM runs_job WHERE status IN ('waiting', 'running')"))

    def kill(self, victim, phase, share):
        """Kill at this share of the phase's time. Says if a job was under way, and if it ended right."""
        with trials.labelling(self.lab, *self.study) as crowd:
            while not self.is_busy():  # a job that ends before its moment is followed by another
                path = self.begin(phase)
                time.sleep(share * self.seconds[phase])
                share /= 2
            self.lab.kill(victim)
            was_busy = self.is_busy()
            for each in crowd:
                each.stopping.set()  # once the label in hand is acknowledged
            self.lab.revive(victim)
        self.crowd += crowd
        run = self.launch(trials.done(self.admin, path)) if phase == "indexing" else path
        return was_busy, trials.rankings(self.admin, run) == self.expected


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--language", default="en")
    parser.add_argument("--moments", type=int, default=20)
    options = parser.parse_args()
    chance, differing = random.Random(0), 0
    with TemporaryDirectory() as folder, trials.CrashableLab(Path(folder), lease_seconds=3) as lab:
        lab.start_all()
        trial = Trials(lab, options.files, options.language)
        for victim in "worker", "web server", "broker":
            phases = islice(cycle(trial.seconds), options.moments)
            busy, same = zip(*(trial.kill(victim, phase, chance.random()) for phase in phases), strict=True)
            differing += same.count(False)
            print(
                f"{victim}: {len(same)} kills, {sum(busy)} during a job, {sum(same)} same rankings",
                flush=True,
            )
        count, faults = trials.tally(lab, trial.crowd)
        resent = sum(each.unanswered > 0 for each in trial.crowd)
        print(f"{count:,} labels acknowledged, {resent} of them after a resend; {faults}")
    sys.exit(bool(differing or any(faults.values())))


if __name__ == "__main__":
    main()

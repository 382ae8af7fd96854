"""Annotators label with no think time for as long as a corpus takes to upload and index.

Usage: python -m benchmarks.load FILE... [--language en] [--annotators 50]

DELEARN_TEST_DATABASE_URL and DELEARN_TEST_BROKER_URL choose the stack, as they do for the tests.
"""

import argparse
import sys
import time
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from tests.support import trials
from tests.support.lab import Lab
from tests.support.text import corpus_text


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--language", default="en")
    parser.add_argument("--annotators", type=int, default=50)
    options = parser.parse_args()
    with TemporaryDirectory() as folder, Lab(Path(folder)) as lab:
        lab.start()
        admin = lab.create_admin()
        run = trials.launch(
            admin, trials.done(admin, trials.upload(admin, corpus_text())), **trials.SMALL_RUN
        )
        with trials.labelling(lab, *trials.open_study(admin, run, options.annotators)) as crowd:
            start = time.monotonic()
            corpus = trials.upload(admin, *map(Path.read_bytes, options.files), language=options.language)
            words = admin.api("GET", trials.done(admin, corpus, 3600))["words"]
            seconds = time.monotonic() - start
        count, faults = trials.tally(lab, crowd)
        faults["unanswered"] = sum(each.unanswered for each in crowd)
    waits = quantiles([wait for each in crowd for wait in each.waits], n=100)
    print(f"{words:,} words uploaded and indexed in {seconds:.0f} s, while {len(crowd)} annotators labelled")
    print(f"{count:,} labels acknowledged; {faults}")
    print(f"a label took {waits[49]:.3f} s at the median, and {waits[98]:.3f} s at the 99th percentile")
    sys.exit(any(faults.values()))


if __name__ == "__main__":
    main()

"""Fit both of MENT's runs and write delearn/entailment/weights.json.

    python benchmarks/entailment_train.py rte1_dev.xml rte1_test.xml rte2_dev.xml

As in the paper, the pairs are split at random into a training part and 450 for development, and the
development part chooses the Gaussian prior. The figures printed are its Table 1. The weights that
are written are then fitted to all the pairs.
"""

import json
import sys
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, train_test_split

from delearn.entailment import Lexicon, ment, read_pairs
from delearn.entailment.analysis import analyse

DEVELOPMENT_PAIRS = 450
PRIOR_VARIANCES = [0.03, 0.1, 0.3, 1, 3]


def train(paths: list[Path]) -> None:
    pairs = [pair for path in paths for pair in read_pairs(path) if pair.label is not None]
    analyses = analyse(pairs, "ment", Lexicon.empty())
    labels = np.array([pair.label for pair in pairs])
    training, development = train_test_split(range(len(pairs)), test_size=DEVELOPMENT_PAIRS, random_state=0)

    vectorizer = DictVectorizer(sparse=False)
    features = vectorizer.fit_transform([ment.features(one.alignment, one.mismatches) for one in analyses])
    # An L2 penalty of 1/C is a Gaussian prior of variance C.
    search = GridSearchCV(
        LogisticRegression(max_iter=1000),
        {"C": PRIOR_VARIANCES},
        scoring="neg_log_loss",
        cv=[(training, development)],
        refit=False,
    )
    variance = search.fit(features, labels).best_params_["C"]
    model = LogisticRegression(C=variance, max_iter=1000).fit(features[training], labels[training])

    scores = np.array([one.alignment.score for one in analyses])
    clear = np.array([not one.mismatches for one in analyses])
    threshold = max(
        np.arange(0, 1, 0.01), key=lambda cut: ((clear & (scores > cut)) == labels)[training].sum()
    )
    above = clear & (scores > threshold)

    for name, part in (("training", training), ("development", development)):
        run_1, run_2 = model.score(features[part], labels[part]), (above == labels)[part].mean()
        print(f"{name} ({len(part)} pairs): ment {run_1:.2%}, ment-hard {run_2:.2%}")
    model.fit(features, labels)
    branches = {"checks": ~clear, "above": above, "below": clear & ~above}
    learned = {
        "trained on": [path.name for path in paths],
        "threshold": round(threshold, 2),
        "precision": {name: round((above == labels)[taken].mean(), 3) for name, taken in branches.items()},
        "prior variance": variance,
        "bias": round(model.intercept_[0], 4),
        "weights": dict(zip(vectorizer.feature_names_, model.coef_[0].round(4).tolist(), strict=True)),
    }
    ment.WEIGHTS.write_text(json.dumps(learned, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    train([Path(argument) for argument in sys.argv[1:]])

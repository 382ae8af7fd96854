"""A pretrained natural-language-inference model, for the pairs that no proof decides."""

import os
import threading
from collections.abc import Sequence

from delearn.errors import InputError
from delearn.resources import loaded_once

DEFAULT_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
BATCH = 8
LONGEST_INPUT = 512


def model_name() -> str:
    return os.environ.get("DELEARN_NLI_MODEL") or DEFAULT_MODEL


class Model:
    def __init__(self, name: str) -> None:
        import torch
        from transformers import AutoModelForSequenceClassification, AutoTokenizer

        try:
            self.tokenizer = AutoTokenizer.from_pretrained(name)
            # Some models are stored in half precision, which is slow on a CPU.
            self.network = AutoModelForSequenceClassification.from_pretrained(
                name, dtype=torch.float32
            ).eval()
        except (OSError, ValueError) as error:
            cause = str(error).partition("\n")[0]
            raise InputError(
                f"Could not load the model {name} (set by DELEARN_NLI_MODEL): {cause}"
            ) from error
        labels = {label.lower(): number for number, label in self.network.config.id2label.items()}
        if "entailment" not in labels:
            raise InputError(f"The model {name} (set by DELEARN_NLI_MODEL) has no label “entailment”.")
        self.label = labels["entailment"]
        self.lock = threading.Lock()

    def probabilities(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """Each pair's chance of entailment."""
        import torch

        chances: dict[tuple[str, str], float] = {}
        by_length = sorted(set(pairs), key=lambda pair: (len(pair[0]) + len(pair[1]), pair))
        for start in range(0, len(by_length), BATCH):
            batch = by_length[start : start + BATCH]
            texts, hypotheses = map(list, zip(*batch, strict=True))
            with self.lock, torch.inference_mode():
                inputs = self.tokenizer(
                    texts,
                    hypotheses,
                    padding=True,
                    truncation=True,
                    max_length=LONGEST_INPUT,
                    return_tensors="pt",
                )
                scores = self.network(**inputs).logits.softmax(-1)[:, self.label]
            chances.update(zip(batch, scores.tolist(), strict=True))
        return [chances[pair] for pair in pairs]


load_model = loaded_once(Model)

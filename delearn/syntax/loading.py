"""Loading a spaCy pipeline, and sparing it work that changes nothing in its parses."""

from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import NumpyOps

from delearn.resources import Resource


def load(resource: Resource, *, unspaced: bool) -> Language:
    # The models' own segmenters for Chinese and Japanese are further packages, and disagree with the index.
    config = {"nlp": {"tokenizer": {"@tokenizers": "spacy.Tokenizer.v1"}}} if unspaced else {}
    nlp = spacy.load(resource.path, exclude=["ner", "senter", *["tokenizer"] * unspaced], config=config)
    pipes: dict[str, Any] = dict(nlp.pipeline)
    operations = NumpyOps(use_blis=False)  # NumPy multiplies matrices about twice as fast as spaCy's BLIS
    for pipe in pipes.values():
        for layer in pipe.model.walk() if getattr(pipe, "model", None) else ():
            layer.ops = operations
    if lookups := getattr(pipes.get("lemmatizer"), "lookups", None):
        lemmas = lookups.get_table("lemma_index", {})
        for part in list(lemmas):
            lemmas[part] = set(lemmas[part])  # stored as lists, which spaCy searches from end to end
    if ruler := pipes.get("attribute_ruler"):
        nlp.add_pipe("delearn_tags", before="attribute_ruler").table = _take_tag_rules(ruler)  # type: ignore[attr-defined]
    return nlp


def _take_tag_rules(ruler: Any) -> dict[str, dict[str, str]]:
    """The ruler tries each of its rules on each word, and Romanian has 470 that only look up a tag."""
    rules, table = ruler.patterns, {}
    ruler.clear()
    for rule in rules:
        match rule["patterns"]:
            case [[{"TAG": str(tag), **others}]] if not others and rule["attrs"].keys() == {"POS", "MORPH"}:
                table[tag] = rule["attrs"]
            case _:
                ruler.add(**rule)
    return table


@Language.factory("delearn_tags")
class Tags:
    def __init__(self, nlp: Language, name: str) -> None:
        self.table: dict[str, dict[str, str]] = {}

    def __call__(self, doc: Doc) -> Doc:
        for token in doc:
            if found := self.table.get(token.tag_):
                token.pos_ = found["POS"]
                token.set_morph(found["MORPH"])  # type: ignore[attr-defined]
        return doc

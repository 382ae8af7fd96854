"""Working out a study's pool: the union of its rankings, and the distractors mixed into it."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import chain, zip_longest

from annotate.models import MAX_POOL, SENTENCES, Item, Ranking, Stage, Study
from delearn.corpus import Example, Index, load_profile, terms
from delearn.corpus.terms import GAP
from delearn.discovery import common_phrases
from delearn.errors import InputError
from delearn.evaluation.ordering import shuffled
from delearn.evaluation.pooling import choose_distractors
from delearn.evaluation.precision import substitutes
from delearn.operators.dictionary_forms import as_written
from runs.models import Corpus, Iteration, Run
from runs.services.corpora import open_index

FIRST_SENTENCES = 3
"""What a word has until it is framed. More would double the time that the largest pool takes to open."""
MAX_WORD_CHARACTERS = 200
# Danescu-Niculescu-Mizil and Lee's annotators did about ten words an hour. The quick pace is our guess.
SECONDS_WITH_EXAMPLE, SECONDS_WITHOUT = 360, 30


@dataclass(frozen=True)
class Size:
    outputs: int
    distractors: int
    words: int
    hours: float


def as_pool_words(study: Study, words: Iterable[str]) -> list[str]:
    """Words from outside, spelled as the index spells them, so that each pools with its like."""
    parted = (re.sub(rf"{GAP}|\.\.\.", f" {GAP} ", word) for word in words)
    spelled = [word for word in dict.fromkeys(map(load_profile(study.language).normalise, parted)) if word]
    if long := [word for word in spelled if len(word) > MAX_WORD_CHARACTERS]:
        raise InputError(f"“{long[0][:30]}…” has over {MAX_WORD_CHARACTERS} characters.")
    return spelled


def substitutes_in(study: Study, ranked: list[str]) -> list[str]:
    return substitutes(ranked, study.top_k, load_profile(study.language).lemma)


def ranking_of(study: Study, iteration: Iteration) -> Ranking:
    run = iteration.run
    if run.corpus.language != study.language:
        raise InputError(
            f"A study has one language: “{run}” is in {run.corpus.language}, not {study.language}."
        )
    # A follow-up run is there to find what its lexicon's study has not judged yet.
    earlier = run.lexicons.exclude(study=study.pk).values_list("judged", flat=True)
    judged = set(chain.from_iterable(earlier))
    fresh = [each for each in iteration.ranking if judged.isdisjoint([each["word"], *each["forms"]])]
    ranked = [each for each in fresh if len(each["word"]) <= MAX_WORD_CHARACTERS]
    top = ranked[: study.top_k]
    return Ranking(
        study=study,
        name=str(iteration),
        run=run,
        iteration=iteration.number,
        words=[each["word"] for each in top],
        forms={each["word"]: each["forms"] for each in top if len(each["forms"]) > 1},
        substitutes=substitutes_in(study, [each["word"] for each in ranked]),
    )


def outputs(rankings: Iterable[Ranking]) -> set[str]:
    return {word for ranking in rankings for word in ranking.words}


def new_words(study: Study, rankings: Iterable[Ranking]) -> set[str]:
    return outputs(rankings).difference(study.items.values_list("word", flat=True))


def planned_size(study: Study, rankings: Iterable[Ranking]) -> tuple[int, int]:
    pooled = outputs(rankings)
    listed = len(set(study.distractor_list) - pooled)
    return len(pooled), listed if study.distractor_list else round(study.distractor_share * len(pooled))


def check_size(study: Study, rankings: list[Ranking]) -> None:
    if (words := sum(planned_size(study, rankings))) > MAX_POOL:
        raise InputError(f"The pool would hold {words:,} words; the limit is {MAX_POOL:,}.")


def size_of(study: Study) -> Size:
    if study.stage == Stage.DRAFT:
        pooled, distractors = planned_size(study, study.rankings.only("study", "words"))
    else:
        pooled, distractors = (study.items.filter(is_distractor=kind).count() for kind in (False, True))
    words = pooled + distractors
    people = study.annotators.active().count()
    unspent = max(study.budget - sum(map(len, study.rounds.values_list("words", flat=True))), 0)
    asked = words + unspent * (1 + study.distractor_share)
    share = study.overlap / people if study.overlap and study.overlap < people else 1
    seconds = SECONDS_WITH_EXAMPLE if study.examples_required else SECONDS_WITHOUT
    return Size(pooled, distractors, words, asked * share * (1 + study.repeat_share) * seconds / 3600)


def marked(examples: Iterable[Example]) -> list[list[str]]:
    """Each as the text before the operator, the stretch from its first word to its last, and the rest."""
    stretches = (
        (each["text"], each["spans"][0][0], each["spans"][-1][1]) for each in examples if each["spans"]
    )
    return [[text[:start], text[start:end], text[end:]] for text, start, end in stretches][:SENTENCES]


def sentences_of(term: str, indexes: list[Index], seed: str) -> list[list[str]]:
    """Outputs and distractors are treated alike."""
    parts = term.count(GAP) + 1
    drawn = zip_longest(*(terms.examples(index, [term], FIRST_SENTENCES, seed) for index in indexes))
    return marked(Example(text=each["text"], spans=each["spans"][:parts]) for each in chain(*drawn) if each)


def corpora_of(study: Study, rankings: Iterable[Ranking]) -> list[Corpus]:
    runs = Run.objects.filter(pk__in=[ranking.run_id for ranking in rankings if ranking.run_id])
    corpora = Corpus.objects.filter(pk__in=[study.corpus_id, *runs.values_list("corpus", flat=True)])
    return list(corpora.select_related("job").order_by("id"))


def new_items(study: Study, rankings: list[Ranking]) -> list[Item]:
    """The items that these rankings add to the pool, with their distractors, in no telling order."""
    present = set(study.items.values_list("word", flat=True))
    pooled = outputs(rankings)
    if not (fresh := pooled - present):
        return []
    indexes = [open_index(corpus) for corpus in corpora_of(study, rankings)]
    lemma = load_profile(study.language).lemma

    @cache
    def sentences(word: str) -> list[list[str]]:
        return sentences_of(word, indexes, study.seed)

    @cache
    def is_capitalised(word: str) -> bool:
        return 2 * sum(marked[0].isupper() for _, marked, _ in sentences(word)) > len(sentences(word))

    distractors = [word for word in study.distractor_list if word not in pooled and word not in present]
    if not distractors:
        taken = {lemma(word) for word in pooled | present | spoken_for(rankings)}
        distractors = choose_distractors(
            sorted(fresh),
            round(study.distractor_share * len(fresh)),
            frequencies_around(fresh, indexes),
            lambda word: lemma(word) not in taken and len(word) <= MAX_WORD_CHARACTERS,
            is_capitalised,
            study.seed,
        )
    return [
        Item(
            study=study,
            word=word,
            lemma=lemma(word),
            is_distractor=word not in fresh,
            sentences=sentences(word),
        )
        for word in shuffled([*fresh, *distractors], study.seed)
    ]


def frequencies_around(outputs: set[str], indexes: list[Index]) -> Counter[str]:
    """Of the outputs, and of all that could stand beside them: words and, if any is a phrase, phrases."""
    frequencies, phrases = Counter[str](), [each for each in outputs if " " in each]
    for index in indexes:
        own = {phrase: len(terms.occurrences(index, as_written(index, phrase))) for phrase in phrases}
        common = common_phrases(index) if phrases else {}
        # Few languages have separable verbs, but any phrase can be asked for with a gap.
        gapped = {
            each.replace(" ", f" {GAP} ", 1): count for each, count in common.items() if GAP not in each
        }
        frequencies.update(index.vocabulary() | gapped | common | own)
    return frequencies


def spoken_for(rankings: list[Ranking]) -> set[str]:
    """Words that are neither outputs nor ordinary: outputs' other forms, seeds, known operators."""
    words = {form for ranking in rankings for forms in ranking.forms.values() for form in forms}
    for run in Run.objects.filter(pk__in=[ranking.run_id for ranking in rankings if ranking.run_id]):
        words.update(run.settings["seeds"], run.settings["known"])
        words.update(chain.from_iterable(run.lexicons.values_list("judged", flat=True)))
    return words

"""The methods report: what was done and what came of it, in words that a paper can start from."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.template.defaultfilters import pluralize

from annotate.models import Annotator, Lexicon, Stage, Study
from annotate.results.loading import pseudonyms
from annotate.services.pool import SENTENCES
from delearn import __version__
from delearn.evaluation import DE, HARD, NOT_DE, UNRESOLVED, Exhibit, Findings, summaries
from delearn.evaluation.findings import LEMMA
from delearn.tables import markdown_text
from runs.models import Corpus, Run

TERMS_NAMED = 30


@dataclass(frozen=True)
class Section:
    """`exhibits` go by the names of their files in the archive."""

    title: str
    paragraphs: list[str]
    exhibits: dict[str, Exhibit] = field(default_factory=dict)


def sections_of(study: Study, findings: Findings) -> list[Section]:
    runs = list(Run.objects.filter(pk__in=study.rankings.values("run")).defer("profile").order_by("id"))
    corpora = Corpus.objects.filter(pk__in=[study.corpus_id, *(run.corpus_id for run in runs)])
    people = pseudonyms(study)
    sections = [
        Section("Corpus", [describe_corpus(corpus) for corpus in corpora.order_by("id")]),
        Section("Rankings", list(describe_rankings(study, runs))),
    ]
    if study.stage == Stage.DRAFT:
        return sections
    sections += [
        Section("Protocol", list(describe_protocol(study, findings, people))),
        Section("Who could see the rankings", [describe_blindness(study, people)]),
    ]
    if not findings.labels:
        return [*sections, Section("Results", ["No word has a label yet."])]
    return [*sections, annotators(findings, people), agreement(findings), results(study, findings)]


def markdown(study: Study, sections: list[Section]) -> str:
    blocks = [f"# {markdown_text(study.name)}: methods and results", f"Written by delearn {__version__}."]
    for section in sections:
        blocks += [f"## {section.title}", *map(markdown_text, section.paragraphs)]
        blocks += [exhibit.markdown() for exhibit in section.exhibits.values()]
    return "\n\n".join(blocks) + "\n"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{pluralize(number)}"


def terms(words: list[str]) -> str:
    more = f" and {len(words) - TERMS_NAMED:,} more" if len(words) > TERMS_NAMED else ""
    return ", ".join(words[:TERMS_NAMED]) + more if words else "none"


def describe_corpus(corpus: Corpus) -> str:
    return (
        f"The corpus “{corpus}” ({corpus.profile.name}) has {counted(corpus.words or 0, 'word')} in "
        f"{counted(corpus.sentences or 0, 'sentence')}, from {counted(len(corpus.files), 'file')} of "
        f"{'tokenised' if corpus.tokenized else 'raw'} text. Its checksum is {corpus.checksum}."
    )


def describe_rankings(study: Study, runs: list[Run]) -> Iterator[str]:
    pooled = list(study.rankings.order_by("iteration", "id").values_list("run", "iteration", "name"))
    earlier = Lexicon.objects.filter(follow_ups__in=runs, study__isnull=False).exclude(study=study)
    follow_ups = set(earlier.values_list("follow_ups", flat=True))
    for run in runs:
        used = run.settings
        iterations = [str(iteration) for run_id, iteration, _ in pooled if run_id == run.pk]
        sentences = [
            f"The run “{run}” used the method “{used['method']}” of delearn {run.version}.",
            f"Seeds: {terms(used['seeds'])}. Known operators: {terms(used['known'])}.",
            f"A candidate needed {counted(used['min_frequency'], 'occurrence')} and "
            f"{counted(used['min_contexts'], 'context')}; n was {used['n']} and n_r was {used['n_r']}.",
        ]
        if used["npi_list"]:
            sentences.append(f"Pseudo-NPIs were learned only from a list of {len(used['npi_list']):,}.")
        if used["confirmed"]:
            sentences.append(f"A lexicon of {len(used['confirmed']):,} guided the pseudo-NPI step.")
        if run.pk in follow_ups:
            sentences.append("Words that an earlier study had judged were left out of its rankings.")
        yield " ".join([*sentences, f"Pooled iterations: {', '.join(iterations)}."])
    yield from (f"The ranking “{name}” was imported." for run_id, _, name in pooled if run_id is None)


def describe_protocol(study: Study, findings: Findings, people: dict[str, Annotator]) -> Iterator[str]:
    distractors = len(findings.distractors)
    origin = (
        "taken from the researchers' own list"
        if set(findings.distractors) <= set(study.distractor_list)
        else "corpus words outside every pooled ranking, matched to the outputs in frequency and spelling"
    )
    if set() < set(findings.distractors) & set(study.distractor_list) < set(findings.distractors):
        origin = f"partly from the researchers' own list and partly {origin}"
    yield (
        f"The top {study.top_k} of {counted(len(findings.rankings), 'ranking')} were pooled, which gave "
        f"{counted(len(findings.words) - distractors, 'word')}. "
        + (f"They were mixed with {counted(distractors, 'distractor')}: {origin}." if distractors else "")
    ).strip()
    if any(each.user for each in people.values()):
        yield describe_labelling(study, findings)
    if imported := ", ".join(name for name, each in people.items() if each.user is None):
        yield f"The labels of {imported} were imported, and may follow another protocol."
    ruled = sum(bool(word.conference_label) for word in findings.words)
    yield (
        f"A conference, with names and ranks hidden, settled {counted(ruled, 'word')}. "
        * bool(ruled)
        + "A word's label is the conference's, else the one that all its annotators gave; otherwise it is "
        "unresolved. Hard never counts as DE, and unjudged and unresolved words give bounds on precision."
    )


def describe_labelling(study: Study, findings: Findings) -> str:
    repeats = sum(bool(again) for _, _, _, again, _, _ in findings.whole_votes)
    return (
        f"Each word went to {counted(study.overlap, 'annotator') if study.overlap else 'everyone'}, "
        f"in a different random order for each annotator, with up to {SENTENCES} corpus sentences drawn from "
        "all of the word's occurrences. Annotators worked alone and chose DE, not DE or Hard, by "
        f"{'the study’s own' if study.guidelines else 'delearn’s'} guidelines"
        f"{', after a practice round' if study.practice else ''}. "
        f"An example inference was {'required' if study.examples_required else 'optional'}."
        + f" Hidden repeats ({repeats:,} in all) count only towards self-consistency."
        * bool(repeats)
    )


def describe_blindness(study: Study, people: dict[str, Annotator]) -> str:
    members = set(study.members.values_list("pk", flat=True))
    groups: dict[str, list[str]] = {}
    for name, each in people.items():
        if each.user is None:
            access = "Imported, so delearn cannot tell what they saw"
        elif each.user.pk in members:
            access = "Members, who could see the rankings, and the others' labels once they had handed in"
        elif each.user.is_staff:
            access = "Staff of the lab, who could see the rankings of its runs"
        else:
            access = "Invited by link, with no access to any ranking"
        groups.setdefault(access, []).append(name)
    return " ".join(
        [
            "The labelling screen shows no system, rank, score, distractor status or other person's label.",
            f"Every admin and researcher of the lab could see the runs' rankings, and the study's "
            f"{counted(len(members), 'member')} could also see the pool.",
            *(f"{access}: {', '.join(names)}." for access, names in groups.items()),
        ]
    )


def annotators(findings: Findings, people: dict[str, Annotator]) -> Section:
    ratings = findings.ratings
    given = counted(sum(ratings.label_counts().values()), "independent label")
    text = f"{counted(len(ratings.annotators), 'annotator')} gave {given}."
    if retired := [name for name in ratings.annotators if people[name].is_retired]:
        text += f" Retired, with their labels kept: {', '.join(retired)}."
    return Section("Annotators", [text], {"annotators": findings.exhibit("annotators")})


def agreement(findings: Findings) -> Section:
    summary = summaries.agreement_summary(findings.agreement)
    if findings.agreement.percent_agreement.value is None:
        return Section("Agreement", [summary])
    method = "Intervals are from a seeded Bayesian bootstrap over words, on the labels before any conference."
    exhibits = {name: findings.exhibit(name) for name in ("agreement", "by_label", "pairs")}
    return Section("Agreement", [f"{summary} {method}"], exhibits)


def results(study: Study, findings: Findings) -> Section:
    tally = Counter(findings.labels.get(each.word) for each in findings.words)
    parts = [f"{tally[label]:,} {label}" for label in (DE, NOT_DE, HARD, UNRESOLVED)]
    paragraphs = [
        f"The {counted(len(findings.words), 'word')}, distractors included, came out as {', '.join(parts)} "
        f"and {tally[None]:,} unjudged.",
        "Each run is represented by its last pooled iteration. " + summaries.precision_summary(findings),
    ]
    if study.stage != Stage.CLOSED:
        paragraphs.insert(0, "The study is not closed, so these figures may still change.")
    exhibits = {
        "precision": findings.exhibit("precision"),
        "precision_by_lemma": findings.seen(words=LEMMA).exhibit("precision"),
        "recall": findings.exhibit("recall"),
    }
    if len(findings.systems) == 2:
        paragraphs.append(summaries.comparison_summary(findings))
        exhibits["comparison"] = findings.exhibit("comparison")
    for system, pooled in Counter(ranking.system for ranking in findings.rankings).items():
        if pooled > 1:
            last = next(each for each in findings.systems if each.system == system)
            exhibits[f"iterations_{last.id}"] = findings.seen(ranking=last.id).exhibit("iterations")
            exhibits[f"top_k_{last.id}"] = findings.seen(ranking=last.id).exhibit("top_k")
    return Section("Results", paragraphs, exhibits)

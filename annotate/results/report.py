"""The methods report: what was done and what came of it, in words that a paper can start from."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from annotate.models import SENTENCES, Annotator, Lexicon, Stage, Study
from annotate.results.loading import pseudonyms
from delearn import __version__
from delearn.evaluation import DE, HARD, NOT_DE, UNRESOLVED, Exhibit, Findings, summaries
from delearn.evaluation.findings import LEMMA
from delearn.evaluation.summaries import counted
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
        Section("Who could see the rankings", list(describe_blindness(study, people))),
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
            f"The text that it read has the checksum {run.checksum}.",
            f"It found {counted(run.words or 0, 'word')} in {counted(run.sentences or 0, 'sentence')} there.",
            f"Seeds: {terms(used['seeds'])}. Known operators: {terms(used['known'])}.",
            f"A candidate needed {counted(used['min_frequency'], 'occurrence')} and "
            f"{counted(used['min_contexts'], 'context')}; n was {used['n']} and n_r was {used['n_r']}.",
        ]
        if run.teacher:
            size = f", with {counted(used['teacher'], 'operator')}" if used["teacher"] else ""
            sentences.append(f"Its teacher was {run.teacher}{size}.")
        if run.encoder:
            sentences.append(f"Words were encoded with {run.encoder}.")
        if used["judged"]:
            sentences.append(
                f"Its rankings were fitted to earlier labels of {counted(used['judged'], 'word')}."
            )
        if used["npi_list"]:
            sentences.append(f"Pseudo-NPIs were learned only from a list of {len(used['npi_list']):,}.")
        if used["confirmed"]:
            sentences.append(f"A lexicon of {used['confirmed']:,} guided the pseudo-NPI step.")
        if run.pk in follow_ups:
            sentences.append("Words that an earlier study had judged were left out of its rankings.")
        yield " ".join([*sentences, f"Pooled iterations: {', '.join(iterations)}."])
    yield from (f"The ranking “{name}” was imported." for run_id, _, name in pooled if run_id is None)


def describe_protocol(study: Study, findings: Findings, people: dict[str, Annotator]) -> Iterator[str]:
    yield describe_pool(study, findings)
    if findings.rounds:
        yield describe_rounds(findings)
    if any(each.user for each in people.values()):
        yield describe_labelling(study, findings)
    if imported := ", ".join(name for name, each in people.items() if each.user is None):
        yield f"The labels of {imported} were imported, and may follow another protocol."
    yield describe_settling(findings)


def describe_pool(study: Study, findings: Findings) -> str:
    distractors = set(findings.distractors)
    text = (
        f"The top {study.top_k} of {counted(len(findings.rankings), 'ranking')} were pooled, which gave "
        f"{counted(len(findings.words) - len(distractors) - len(findings.unranked), 'word')}."
    )
    if not distractors:
        return text
    drawn = "corpus words outside every pooled ranking, matched to the outputs in frequency and spelling"
    if distractors.issubset(study.distractor_list):
        origin = "taken from the researchers' own list"
    elif distractors.isdisjoint(study.distractor_list):
        origin = drawn
    else:
        origin = f"partly from the researchers' own list and partly {drawn}"
    return f"{text} They were mixed with {counted(len(distractors), 'distractor')}: {origin}."


def describe_rounds(findings: Findings) -> str:
    return (
        f"Another {counted(sum(map(len, findings.rounds)), 'word')} came in "
        f"{counted(len(findings.rounds), 'round')}, each with distractors of its own. A round took the best "
        "unasked words by the score of the method “transfer”, corrected by a kernel ridge regression on the "
        "labels that were settled by then. No card showed its round. These words are a biased sample: "
        "they count towards the lexicon, and towards no ranking's precision or recall."
    )


def describe_labelling(study: Study, findings: Findings) -> str:
    text = (
        f"Each word went to {counted(study.overlap, 'annotator') if study.overlap else 'everyone'}, "
        f"in a different random order for each annotator, with up to {SENTENCES} corpus sentences drawn from "
        "all of the word's occurrences. Annotators worked alone and chose DE, not DE or Hard, by "
        f"{'the study’s own' if study.guidelines else 'delearn’s'} guidelines"
        f"{', after a practice round' if study.practice else ''}. "
        f"An example inference was {'required' if study.examples_required else 'optional'}."
    )
    if repeats := sum(1 for _, _, _, again, _, _ in findings.votes if again):
        text += f" Hidden repeats ({repeats:,} in all) count only towards self-consistency."
    return text


def describe_settling(findings: Findings) -> str:
    rule = (
        "A word's label is the conference's, else the one that all its annotators gave; otherwise it is "
        "unresolved. Hard never counts as DE, and unjudged and unresolved words give bounds on precision."
    )
    if ruled := sum(1 for word in findings.words if word.conference_label):
        return f"A conference, with names and ranks hidden, settled {counted(ruled, 'word')}. {rule}"
    return rule


def describe_blindness(study: Study, people: dict[str, Annotator]) -> Iterator[str]:
    members = set(study.members.values_list("pk", flat=True))
    groups = defaultdict(list)
    for name, each in people.items():
        groups[access_of(each, members)].append(name)
    yield (
        "The labelling screen shows no system, rank, score, distractor status or other person's label. "
        "The runs' rankings are open to the lab's admins and researchers, and the pool to the study's "
        f"{counted(len(members), 'member')}."
    )
    if any(each.user and each.user.is_staff for each in people.values()):
        yield (
            "This release of delearn closes the pooled runs to staff who annotate, from the study's opening "
            "until they hand in. They could open the runs before that, and the first release never closed "
            "them, so delearn cannot tell whether they were blind."
        )
    if groups:
        yield " ".join(f"{access}: {', '.join(names)}." for access, names in groups.items())


def access_of(annotator: Annotator, members: set[int]) -> str:
    if annotator.user is None:
        return "Imported, so delearn cannot tell what they saw"
    if annotator.user.pk in members:
        return "Members, who may have seen the rankings, and could see others' labels once they had handed in"
    if annotator.user.is_staff:
        return "Staff of the lab, who may have seen the rankings of its runs"
    return "Invited by link, with no access to any ranking"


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
    if findings.rounds:
        exhibits["rounds"] = findings.exhibit("rounds")
    if len(findings.systems) == 2:
        paragraphs.append(summaries.comparison_summary(findings))
        exhibits["comparison"] = findings.exhibit("comparison")
    for system, pooled in Counter(ranking.system for ranking in findings.rankings).items():
        if pooled > 1:
            last = next(each for each in findings.systems if each.system == system)
            exhibits[f"iterations_{last.id}"] = findings.seen(ranking=last.id).exhibit("iterations")
            exhibits[f"top_k_{last.id}"] = findings.seen(ranking=last.id).exhibit("top_k")
    return Section("Results", paragraphs, exhibits)

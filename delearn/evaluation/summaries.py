"""A study's answers, each in a sentence or two."""

from delearn.evaluation.agreement import Agreement
from delearn.evaluation.comparison import Comparison
from delearn.evaluation.findings import Findings
from delearn.evaluation.precision import Precision

# Krippendorff's (2004) customary thresholds for alpha.
RELIABLE, TENTATIVE = 0.8, 0.667


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def percent(precision: Precision) -> str:
    """Of the words that are listed, and a range for as long as some are open."""
    if not precision.listed:
        return "–"
    lower, upper = round(100 * precision.of_listed.lower), round(100 * precision.of_listed.upper)
    return f"{lower}%" if lower == upper else f"{lower}–{upper}%"


def precision_summary(study: Findings) -> str:
    scores = {ranking.name: study.precision(ranking) for ranking in study.systems}
    most = max((score.de for score in scores.values()), default=0)
    leaders = [name for name, score in scores.items() if score.de == most]
    if not study.labels:
        return f"No labels yet, so every word of the top {study.top_k} is still open."
    if not most:
        return f"No word in a top {study.top_k} is confirmed as DE."
    best, rate = scores[leaders[0]], study.base_rate
    found = counted(most, "confirmed operator")
    if len(leaders) > 1:
        return f"{len(leaders)} rankings are level, each with {found} in its top {best.k}."
    against = f", against {percent(rate)} for the distractors" if rate else ""
    may_be_passed = any(score.de + score.open > most for score in scores.values() if score is not best)
    verb = "has" if len(scores) == 1 else "leads so far, with" if may_be_passed else "leads, with"
    among = f"its list of only {counted(best.listed, 'word')}" if best.is_short else f"its top {best.k}"
    return f"“{leaders[0]}” {verb} {found} in {among}: a precision of {percent(best)}{against}."


def comparison_summary(study: Findings) -> str:
    result = study.comparison()
    for ranking, score in ((study.ranking, result.first), (study.against, result.second)):
        if not score.listed:
            return f"“{ranking.name}” has no words, so there is nothing to compare."
    verdict, k = _verdict(study, result), result.first.k
    if k < study.top_k:
        return f"{verdict} They cannot be compared further down, as one lists only {counted(k, 'word')}."
    return verdict


def _verdict(study: Findings, result: Comparison) -> str:
    k = result.first.k
    if not study.labels:
        return f"No labels yet. The two share {result.shared} of their top {k}, and the rest will decide."
    if result.shared == k:
        return f"The two have the same words in their top {k}, so they are equally precise there."
    p = "p < 0.001" if result.p_value < 0.001 else f"p = {result.p_value:.3f}"
    ahead, low, high = study.ranking, *result.interval
    if result.lower + result.upper < 0:
        ahead, low, high = study.against, -high, -low
    evidence = f"(95% interval {100 * low:z.0f} to {100 * high:z.0f} points, {p})".replace("-", "−")
    least, most = sorted(abs(round(100 * bound)) for bound in (result.lower, result.upper))
    lead = f"{least} points" if least == most else f"{least} to {most} points"
    if result.p_value < 0.05:
        return f"“{ahead.name}” is more precise at k = {k}, by {lead} {evidence}."
    if result.lower * result.upper > 0:
        return f"“{ahead.name}” is ahead by {lead} at k = {k}, but that could be chance {evidence}."
    if result.lower == result.upper:
        return f"The two are level at k = {k} {evidence}."
    return f"It is too early to say which is more precise at k = {k}: that rests on words still open."


def agreement_summary(agreement: Agreement) -> str:
    raw, alpha = agreement.percent_agreement, agreement.krippendorff_alpha
    if raw.value is None:
        return "No word has labels from two annotators, so agreement cannot be measured."
    words = counted(raw.n, "word")
    observed = f"Annotators agree {raw.value:.0%} of the time, on {words} with two or more labels."
    if alpha.value is None or alpha.interval is None:
        return f"{observed} Kappa and alpha are undefined. {alpha.reason}"
    if alpha.value >= RELIABLE:
        verdict = f"at or above the customary {RELIABLE} for reliable labels"
    elif alpha.value >= TENTATIVE:
        verdict = f"enough for tentative conclusions, but short of the customary {RELIABLE}"
    else:
        verdict = f"below the customary minimum of {TENTATIVE}"
    if agreement.explanation:
        verdict += f". One label dominates, which holds it down: Gwet's AC1 is {agreement.gwet_ac1.value:.2f}"
    low, high = alpha.interval
    value = f"{alpha.value:z.2f} (95% interval {low:z.2f} to {high:z.2f})".replace("-", "−")
    return f"{observed} Krippendorff's alpha is {value}, {verdict}."

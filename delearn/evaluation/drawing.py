"""Figures, drawn from an exhibit's records and nothing else."""

import io
import textwrap
import threading
import warnings
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from matplotlib import font_manager, rcsetup, style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from delearn.evaluation.charts import DISTRACTORS, Chart, ImageFormat
from delearn.tables import format_cell

Records = list[dict[str, Any]]

# Places in the colour cycle, which each theme fills: six colours for lines, then three neutrals.
BLUE, ORANGE, GREY, INK, PAPER = "C0", "C4", "C6", "C7", "C8"
# After Okabe and Ito. Markers and hatching repeat what the colours say, for print in grey.
LIGHT = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#767676", "#222222", "#FFFFFF"]
DARK = ["#56B4E9", "#FF8F4D", "#3CCBA0", "#E3A0C6", "#F0B840", "#A9A4FF", "#97A2A7", "#E7EAE9", "#1C2225"]
MARKERS = "osD^vP"
# DejaVu Sans comes with matplotlib but has no Chinese, Japanese or Korean.
FONTS = ("DejaVu Sans", "Noto Sans CJK SC", "Noto Sans CJK JP", "PingFang SC", "Microsoft YaHei")
WIDTH = 4.2  # Inches: the text is still legible in a paper's column, and on a phone.
STYLE = {
    "font.family": [font for font in FONTS if font in font_manager.get_font_names()] + ["sans-serif"],
    "font.size": 10,
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "grid.alpha": 0.2,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "legend.title_fontsize": 9,
    "legend.columnspacing": 1.2,
    "lines.markersize": 4.5,
    "hatch.linewidth": 0.5,
    "figure.figsize": (WIDTH, 3),
    "figure.constrained_layout.use": True,
    "savefig.dpi": 200,
    "svg.fonttype": "none",
    "svg.hashsalt": "delearn",
    "pdf.fonttype": 42,  # Publishers refuse the default, Type 3.
}
NO_DATES: dict[str, dict[str, None]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
# matplotlib's settings and fonts are shared by the whole process.
_drawing = threading.Lock()


def render(chart: Chart, records: Records, image_format: ImageFormat, *, dark: bool) -> bytes:
    output, theme = io.BytesIO(), _theme(DARK if dark else LIGHT)
    with (
        _drawing,
        style.context(["default", STYLE, theme]),
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("ignore", "Glyph .* missing")  # An SVG's viewer supplies its own fonts.
        figure = Figure()
        if records:
            CHARTS[chart](figure, records)
        else:
            _say(figure, "Nothing to show yet")
        figure.savefig(output, format=image_format, metadata=NO_DATES[image_format])
    return output.getvalue()


def _theme(colours: list[str]) -> dict[str, Any]:
    *_, grey, ink, paper = colours
    return {
        "axes.prop_cycle": rcsetup.cycler(color=colours),
        **dict.fromkeys(["axes.edgecolor", "grid.color", "xtick.color", "ytick.color"], grey),
        **dict.fromkeys(["text.color", "axes.labelcolor", "xtick.labelcolor", "ytick.labelcolor"], ink),
        **dict.fromkeys(["figure.facecolor", "axes.facecolor"], paper),
    }


def _bounded_lines(axes: Axes, lines: dict[str, list[tuple[float, float, float]]], room: float) -> None:
    """A line through each name's (x, value, upper bound) points, with whiskers up to the bounds."""
    has_whiskers = any(value < upper for points in lines.values() for _, value, upper in points)
    for at, (name, points) in enumerate(lines.items()):
        xs, values, uppers = zip(*points, strict=True)
        # Whiskers would hide each other, so each line then moves a little to one side.
        shifted = [x + has_whiskers * room * ((at + 0.5) / len(lines) - 0.5) for x in xs]
        colour, marker = f"C{at % len(MARKERS)}", MARKERS[at % len(MARKERS)]
        axes.plot(shifted, values, marker=marker, color=colour, label=name, clip_on=False, zorder=3)
        axes.vlines(shifted, values, uppers, color=colour, alpha=0.5, linewidth=1)


def _iterations(figure: Figure, records: Records) -> None:
    axes = figure.subplots()
    lines = {
        f"k = {k}": [(row["Iteration"], row["DE"], row["DE"] + _open(row)) for row in rows]
        for k, rows in _grouped(records, "k").items()
    }
    _bounded_lines(axes, lines, 0.5)
    iterations = _column(records, "Iteration")
    axes.set(xlabel="Iteration", xlim=(min(iterations) - 0.5, max(iterations) + 0.5))
    axes.set(ylabel="DE in the top k", ylim=(0, max(axes.get_ylim()[1], 1)))
    axes.xaxis.set_major_locator(MaxNLocator(11, integer=True, min_n_ticks=1))
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    figure.legend(loc="outside upper center", ncols=len(lines) if len(lines) < 5 else 3, handlelength=1.4)


def _rounds(figure: Figure, records: Records) -> None:
    axes, judged = figure.subplots(), [0, *_column(records, "Judged so far")]
    axes.plot(judged, [0, *_column(records, "Found so far")], marker="o", label="Found", clip_on=False)
    if (rate := records[0]["Distractors' rate"]) is not None:
        chance = [rate * count for count in judged]
        axes.plot(judged, chance, color=INK, linestyle=":", linewidth=1.4, label="At the distractors' rate")
    axes.set(xlabel="Words judged", xlim=(0, max(*judged, 1)), ylabel="Operators found")
    axes.set_ylim(0, max(axes.get_ylim()[1], 1))
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    figure.legend(loc="outside upper center", ncols=2, handlelength=1.4)


def _stacked(figure: Figure, records: Records) -> None:
    axes = figure.subplots()
    layers: list[tuple[str, list[int], str, dict[str, Any]]] = [
        ("DE", _column(records, "DE"), PAPER, {"color": BLUE}),
        ("Hard", _column(records, "Hard"), "black", {"color": ORANGE}),
    ]
    if any(open_counts := [_open(row) for row in records]):
        hatched = {"color": "none", "edgecolor": (GREY, 0.55), "hatch": "///"}
        layers.append(("Unjudged or unresolved", open_counts, INK, hatched))
    ks, bottoms = _column(records, "k"), [0.0] * len(records)
    for name, counts, text_colour, look in layers:
        shares = [count / k for count, k in zip(counts, ks, strict=True)]
        bars = axes.bar(range(len(ks)), shares, 0.62, bottom=bottoms, label=name, **look)
        written = [str(count) if share >= 0.06 else "" for count, share in zip(counts, shares, strict=True)]
        axes.bar_label(bars, written, label_type="center", color=text_colour, fontsize=9)
        bottoms = [bottom + share for bottom, share in zip(bottoms, shares, strict=True)]
    axes.set_xticks(range(len(ks)), [f"{row['k']}\n{_wrapped(row['Note'], 8)}".strip() for row in records])
    axes.set(xlabel="k", ylabel="Share of the top k", ylim=(0, 1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="outside upper center", ncols=3, handlelength=1.4)


def _precision(figure: Figure, records: Records) -> None:
    rankings = _grouped([row for row in _filled(records) if row["Words"] != DISTRACTORS], "Ranking")
    if not rankings:
        _say(figure, "No rankings yet")
        return
    best = sorted(rankings, key=lambda name: -rankings[name][-1]["DE"])[: len(MARKERS)]
    axes, ks = figure.subplots(), _column(max(rankings.values(), key=lambda rows: rows[-1]["k"]), "k")
    lines = {
        name: [(row["k"], row["Precision"], row["Upper bound"]) for row in rows]
        for name, rows in rankings.items()
        if name in best
    }
    _bounded_lines(axes, lines, ks[0] / 4)
    names = [_wrapped(name, 46) for name in lines]
    for rate in (row for row in records if row["Words"] == DISTRACTORS):
        axes.axhline(rate["Precision"], color=INK, linestyle=":", linewidth=1.4, clip_on=False)
        axes.axhspan(rate["95% low"], rate["95% high"], color=GREY, alpha=0.15, linewidth=0)
        names.append("Distractors, with their 95% interval")
    axes.set(xlabel="k", xticks=ks, ylabel="Precision at k", ylim=(0, 1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    figure.set_figheight(2.6 + 0.19 * sum(1 + name.count("\n") for name in names))
    title = (
        f"The {len(best)} of {len(rankings)} with the most DE words" if len(best) < len(rankings) else None
    )
    figure.legend(axes.lines, names, loc="outside lower left", title=title, alignment="left")


def _comparison(figure: Figure, records: Records) -> None:
    if not (records := _filled(records)):
        _say(figure, "Too few words to compare")
        return
    axes = figure.subplots()
    places = range(len(records))
    low, high, least, most = (
        [100 * value for value in _column(records, name)]
        for name in ("95% low", "95% high", "Least difference", "Greatest difference")
    )
    axes.axhline(0, color=INK, linewidth=0.8)
    axes.vlines(places, low, high, color=BLUE, linewidth=1.2, label="95% interval")
    if least != most:
        axes.vlines(places, least, most, color=BLUE, linewidth=6, label="Still open")
    axes.plot([*places, *places], least + most, "o", color=BLUE, markersize=5.2, label="Difference")
    reach = 1.5 * max(5, *map(abs, low + high))
    for column, arrow, height, side in (("First", "↑", 0.99, "top"), ("Second", "↓", 0.02, "bottom")):
        favoured = _wrapped(f"{arrow} {records[0][column]}", 44)
        axes.text(0.015, height, favoured, transform=axes.transAxes, va=side, fontsize=9)
    axes.set_xticks(places, [str(k) for k in _column(records, "k")])
    axes.set(xlabel="k", ylabel="Lead in precision (points)")
    axes.set(xlim=(-0.5, len(records) - 0.5), ylim=(-reach, reach))
    figure.legend(loc="outside upper center", ncols=3, handlelength=1.2)


def _coefficients(figure: Figure, records: Records) -> None:
    if not records[0]["Items"]:
        _say(figure, records[0]["Note"])
        return
    figure.set_figheight(0.6 + 0.48 * len(records))
    axes = figure.subplots()
    for at, row in enumerate(records):
        written = "undefined"
        if row["Value"] is not None:
            axes.hlines(at, row["95% low"], row["95% high"], color=BLUE)
            axes.plot(row["Value"], at, "o", color=BLUE, markersize=6, clip_on=False)
            written = f"{row['Value']:z.2f}  [{row['95% low']:z.2f}, {row['95% high']:z.2f}]"
        for x, side, text in ((0, "left", row["Coefficient"]), (1, "right", written.replace("-", "−"))):
            axes.text(x, at - 0.22, text, transform=axes.get_yaxis_transform(), ha=side)
    lowest = min(0, *(row["95% low"] or 0 for row in records))
    axes.plot([0] * len(records), range(len(records)), "|", color=GREY, markersize=7)
    axes.set_yticks(range(len(records)), [])
    axes.set(xlim=(lowest - 0.02, 1.02), ylim=(len(records) - 0.6, -0.7))
    axes.set_xlabel(f"Value and 95% interval (n = {records[0]['Items']:,})")
    axes.spines["left"].set_visible(False)
    axes.tick_params(axis="y", length=0)


def _say(figure: Figure, message: str) -> None:
    figure.set_figheight(1)
    figure.text(0.5, 0.5, message, ha="center", va="center")


def _wrapped(name: str, width: int) -> str:
    return textwrap.fill(format_cell(name), width, max_lines=2, placeholder="…")


def _filled(records: Records) -> Records:
    """Rows with a note go past a ranking's end, where empty places would be drawn as mistakes."""
    return [row for row in records if not row["Note"]]


def _open(row: dict[str, Any]) -> int:
    return row["Unresolved"] + row["Unjudged"]


def _column(records: Records, name: str) -> list[Any]:
    return [row[name] for row in records]


def _grouped(records: Records, name: str) -> dict[Any, Records]:
    groups = defaultdict(list)
    for row in records:
        groups[row[name]].append(row)
    return groups


CHARTS: dict[Chart, Callable[[Figure, Records], None]] = {
    "iterations": _iterations,
    "rounds": _rounds,
    "stacked": _stacked,
    "precision": _precision,
    "comparison": _comparison,
    "coefficients": _coefficients,
}

"""Figures, drawn from an exhibit's records and nothing else."""

import io
import math
import textwrap
import threading
import warnings
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from matplotlib import colormaps, font_manager, style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from delearn.evaluation.exhibit import Chart, ImageFormat
from delearn.evaluation.ranking_exhibits import AS_LISTED, DISTRACTORS
from delearn.tables import format_cell

Records = list[dict[str, Any]]

# Okabe and Ito's colours. Markers, dashes and hatching repeat what they say, for print in grey.
BLUE, ORANGE, VERMILION, GREY, INK = "#0072B2", "#E69F00", "#D55E00", "#767676", "#222222"
MARKERS = "osD^vPX"
OPEN_WORDS = "Unjudged or unresolved"
# DejaVu Sans comes with matplotlib but has no Chinese, Japanese or Korean.
FONTS = ("DejaVu Sans", "Noto Sans CJK SC", "Noto Sans CJK JP", "PingFang SC", "Microsoft YaHei")
STYLE = {
    "font.family": [font for font in FONTS if font in font_manager.get_font_names()] + ["sans-serif"],
    "font.size": 9,
    "text.parse_math": False,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "grid.color": "#E8E8E8",
    "legend.frameon": False,
    "legend.fontsize": 8,
    "lines.markersize": 4.5,
    "hatch.linewidth": 0.5,
    "figure.figsize": (5.2, 3.3),
    "figure.constrained_layout.use": True,
    "savefig.dpi": 200,
    "svg.fonttype": "none",
    "svg.hashsalt": "delearn",
    "pdf.fonttype": 42,  # Publishers refuse the default, Type 3.
}
NO_DATES: dict[str, dict[str, None]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
# matplotlib's settings and fonts are shared by the whole process.
_drawing = threading.Lock()


def render(chart: Chart, records: Records, image_format: ImageFormat) -> bytes:
    output = io.BytesIO()
    with _drawing, style.context(["default", STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # An SVG's viewer supplies its own fonts.
        figure = Figure()
        if records:
            CHARTS[chart](figure, records)
        else:
            _say(figure, "Nothing to show yet")
        figure.savefig(output, format=image_format, metadata=NO_DATES[image_format])
    return output.getvalue()


def _iterations(figure: Figure, records: Records) -> None:
    axes = figure.subplots()
    by_k = _grouped(records, "k")
    for at, (k, rows) in enumerate(sorted(by_k.items(), reverse=True)):
        colour = colormaps["viridis"](0.8 * at / max(len(by_k) - 1, 1))
        # Whiskers of different k would hide each other, so each line then moves a little to one side.
        shift = 0.4 * (0.5 - (at + 0.5) / len(by_k)) * any(map(_open, records))
        iterations, confirmed = [row["Iteration"] + shift for row in rows], _column(rows, "DE")
        marker = MARKERS[at % len(MARKERS)]
        axes.plot(iterations, confirmed, marker=marker, color=colour, label=f"k = {k}", clip_on=False)
        possible = [row["DE"] + _open(row) for row in rows]
        axes.vlines(iterations, confirmed, possible, color=colour, alpha=0.45, linewidth=0.9)
    axes.set(xlabel="Iteration", ylabel="DE operators in the top k", ylim=(0, max(axes.get_ylim()[1], 1)))
    axes.xaxis.set_major_locator(MaxNLocator(12, integer=True, min_n_ticks=1))
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    figure.legend(loc="outside right upper")


def _stacked(figure: Figure, records: Records) -> None:
    axes = figure.subplots()
    layers: list[tuple[str, list[int], str, dict[str, Any]]] = [
        ("DE", _column(records, "DE"), "white", {"color": BLUE}),
        ("Hard", _column(records, "Hard"), INK, {"color": ORANGE}),
    ]
    if any(open_counts := [_open(row) for row in records]):
        layers.append(
            (OPEN_WORDS, open_counts, INK, {"color": "white", "edgecolor": "#BBBBBB", "hatch": "///"})
        )
    ks, bottoms = _column(records, "k"), [0.0] * len(records)
    for name, counts, text_colour, look in layers:
        shares = [count / k for count, k in zip(counts, ks, strict=True)]
        bars = axes.bar(range(len(ks)), shares, 0.62, bottom=bottoms, label=name, **look)
        written = [str(count) if share >= 0.045 else "" for count, share in zip(counts, shares, strict=True)]
        axes.bar_label(bars, written, label_type="center", color=text_colour, fontsize=8)
        bottoms = [bottom + share for bottom, share in zip(bottoms, shares, strict=True)]
    axes.set_xticks(range(len(ks)), [f"{row['k']}\n{row['Note']}".strip() for row in records], fontsize=8)
    axes.set(xlabel="k", ylabel="Share of the top k", ylim=(0, 1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="outside upper center", ncols=3)


def _precision(figure: Figure, records: Records) -> None:
    rates = [row for row in records if row["Words"] == DISTRACTORS]
    panels = _grouped([row for row in records if row["Words"] != DISTRACTORS], "Ranking")
    if not panels:
        _say(figure, "No rankings yet")
        return
    across = min(len(panels), 3 if len(panels) < 10 else 4)
    down = math.ceil(len(panels) / across)
    if len(panels) > 1:
        figure.set_size_inches(7, 1.4 + 1.7 * down)
    legend: dict[str, Artist] = {}
    for at, (name, rows) in enumerate(panels.items()):
        axes = figure.add_subplot(down, across, at + 1)
        _precision_panel(axes, rows, rates)
        axes.set(title=_wrapped(name, 72 // across), ylabel="" if at % across else "Precision at k")
        axes.set_xlabel("k" if at + across >= len(panels) else "")
        axes.tick_params(labelleft=at % across == 0)
        legend |= {str(handle.get_label()): handle for handle in axes.get_legend_handles_labels()[0]}
    figure.legend(handles=legend.values(), loc="outside lower center", ncols=3 if across > 1 else 2)


def _precision_panel(axes: Axes, records: Records, rates: Records) -> None:
    for view, rows in _grouped(records, "Words").items():
        ks, lower, upper = (_column(rows, name) for name in ("k", "Precision", "Upper bound"))
        colour, line, fill = (BLUE, "o-", BLUE) if view == AS_LISTED else (VERMILION, "s--", "none")
        axes.plot(ks, lower, line, color=colour, markerfacecolor=fill, label=view.capitalize(), clip_on=False)
        if lower != upper:
            axes.plot(
                ks,
                upper,
                "_" + line[1:],
                color=colour,
                linewidth=0.6,
                label=f"Upper bound, {view}",
                clip_on=False,
            )
        if view == AS_LISTED:
            axes.fill_between(ks, lower, upper, color=colour, alpha=0.12, linewidth=0)
        axes.set_xticks(ks)
    for rate in rates:
        axes.axhline(
            rate["Precision"],
            color=INK,
            linestyle=":",
            linewidth=1.4,
            label="Distractors' rate",
            clip_on=False,
            zorder=3,
        )
        axes.axhspan(
            rate["95% low"], rate["95% high"], color=GREY, alpha=0.15, lw=0, label="Its 95% interval"
        )
    axes.set_ylim(0, 1)
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _comparison(figure: Figure, records: Records) -> None:
    axes = figure.subplots()
    places = range(len(records))
    low, high, least, most = (
        [100 * value for value in _column(records, name)]
        for name in ("95% low", "95% high", "Least difference", "Greatest difference")
    )
    axes.axhline(0, color=INK, linewidth=0.8)
    axes.vlines(places, low, high, color=BLUE, linewidth=1.2, label="95% interval")
    if least != most:
        axes.vlines(places, least, most, color=BLUE, linewidth=6, label="Range left by unsettled words")
    axes.plot([*places, *places], least + most, "o", color=BLUE, markersize=5.2, label="Difference")
    reach = 1.35 * max(5, *map(abs, low + high))
    for column, height, side in (("First", 0.99, "top"), ("Second", 0.02, "bottom")):
        favoured = f"{_wrapped(records[0][column], 50)} is more precise"
        axes.text(0.015, height, favoured, transform=axes.transAxes, va=side, color="#555555", style="italic")
    axes.set_xticks(places, [f"{row['k']}\n{row['Shared']} shared" for row in records], fontsize=8)
    axes.set(xlabel="k", ylabel="Difference in precision (points)")
    axes.set(xlim=(-0.5, len(records) - 0.5), ylim=(-reach, reach))
    figure.legend(loc="outside upper center", ncols=3)


def _coefficients(figure: Figure, records: Records) -> None:
    if not records[0]["Items"]:
        _say(figure, records[0]["Note"])
        return
    figure.set_size_inches(5.8, 0.8 + 0.36 * len(records))
    axes = figure.subplots()
    for at, row in enumerate(records):
        written = "undefined"
        if row["Value"] is not None:
            axes.hlines(at, row["95% low"], row["95% high"], color=BLUE)
            axes.plot(row["Value"], at, "o", color=BLUE, markersize=6, clip_on=False)
            written = f"{row['Value']:z.2f}  [{row['95% low']:z.2f}, {row['95% high']:z.2f}]".replace(
                "-", "−"
            )
        axes.text(1.04, at, written, transform=axes.get_yaxis_transform(), va="center", fontsize=8)
    lowest = min(0, *(row["95% low"] or 0 for row in records))
    axes.axvline(0, color=INK, linewidth=0.8)
    axes.set_yticks(range(len(records)), _column(records, "Coefficient"))
    axes.set(xlim=(lowest - 0.04, 1.01), ylim=(len(records) - 0.5, -0.5))
    axes.set_xlabel(f"Value and 95% interval (n = {records[0]['Items']:,})")
    axes.spines["left"].set_visible(False)
    axes.tick_params(axis="y", length=0)


def _say(figure: Figure, message: str) -> None:
    figure.set_size_inches(5.2, 1)
    figure.text(0.5, 0.5, message, ha="center", va="center", color="#555555")


def _wrapped(name: str, width: int) -> str:
    return textwrap.fill(format_cell(name), width, max_lines=2, placeholder="…")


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
    "stacked": _stacked,
    "precision": _precision,
    "comparison": _comparison,
    "coefficients": _coefficients,
}

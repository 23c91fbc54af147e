"""A distribution as a picture: the chance to reach each total. Importing this loads Matplotlib."""

from collections.abc import Sequence
from io import BytesIO
from textwrap import fill
from threading import Lock

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from bot.dice.exact import Distribution

MAX_MARKS = 8

_PAPER, _INK, _GRID, _AREA, _LINE, _MARK = "#fbf8f1", "#22201c", "#ddd6c6", "#b9cfe3", "#1f4e79", "#b3261e"
_SHOWN = 0.002
_MAX_STEPS = 400
_TITLE_COLUMNS = 32
# Matplotlib's font objects are shared between figures.
_drawing = Lock()


def chart(distribution: Distribution, title: str, marks: Sequence[int] = ()) -> bytes:
    """A PNG, sized for a phone. Each mark is a target number, shown with the chance to meet it."""
    marks = sorted(set(marks[:MAX_MARKS]))
    with _drawing:
        figure = Figure(figsize=(4.4, 3.3), dpi=200, facecolor=_PAPER, layout="constrained")
        axes = figure.add_subplot(facecolor=_PAPER)
        _draw_curve(axes, distribution, marks)
        _draw_marks(axes, distribution, marks)
        _dress(axes, distribution)
        figure.suptitle(_printable(title), color=_INK, fontsize=13, fontweight="bold", parse_math=False)
        image = BytesIO()
        FigureCanvasAgg(figure).print_png(image)  # type: ignore[no-untyped-call]
    return image.getvalue()


def _printable(title: str) -> str:
    """The title on one or two lines, without the characters that the font would draw as boxes."""
    font = get_font(findfont(FontProperties(weight="bold")))
    title = " ".join("".join(c for c in title if c.isspace() or font.get_char_index(ord(c))).split())
    return fill(title, _TITLE_COLUMNS, max_lines=2, placeholder="…")


def _draw_curve(axes: Axes, distribution: Distribution, marks: Sequence[int]) -> None:
    reach = distribution.chances.cumsum()
    low, high = (distribution.lowest + int(at) for at in reach.searchsorted([_SHOWN, 1 - _SHOWN]))
    # A mark far off the curve would squeeze it flat; such a mark is still in the legend.
    near = [mark for mark in marks if 2 * low - high - 5 <= mark <= 2 * high - low + 5]
    low, high = min([low, *near]) - 1, max([high, *near]) + 1
    totals = np.unique(np.linspace(low, high, min(high - low + 1, _MAX_STEPS)).round().astype(np.int64))
    chances = [distribution.at_least(int(total)) for total in totals]
    axes.fill_between(totals, chances, step="mid", color=_AREA, linewidth=0)
    axes.step(totals, chances, where="mid", color=_LINE, linewidth=1.8)
    axes.set_xlim(low, high)


def _draw_marks(axes: Axes, distribution: Distribution, marks: Sequence[int]) -> None:
    for mark in marks:
        chance = distribution.at_least(mark)
        axes.vlines(mark, 0, chance, color=_MARK, linewidth=1, linestyles="dotted")
        axes.plot(mark, chance, "o", color=_MARK, markersize=6, label=f"{mark:,}: {_percent(chance)}")
    if marks:
        legend = axes.legend(
            loc="upper right", fontsize=11, handlelength=0.6, labelspacing=0.25, borderpad=0.3
        )
        legend.get_frame().set(facecolor=_PAPER, edgecolor=_GRID)


def _percent(chance: float) -> str:
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def _dress(axes: Axes, distribution: Distribution) -> None:
    axes.set_ylim(0, 1.04)
    axes.set_yticks([0, 0.25, 0.5, 0.75, 1])
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    digits = len(f"{max(map(abs, axes.get_xlim())):,.0f}")
    axes.xaxis.set_major_locator(MaxNLocator(min(7, max(24 // digits, 1)), integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.set_xlabel(f"Chance of this total or more (mean {distribution.mean:,.1f})", color=_INK, fontsize=11)
    axes.tick_params(colors=_INK, labelsize=12, length=0)
    axes.grid(color=_GRID, linewidth=0.7)
    axes.set_axisbelow(True)
    axes.spines[:].set_visible(False)

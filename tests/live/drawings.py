"""Figure functions that change, from frame k to the next, what a cache might miss."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.patches import Circle
from matplotlib.ticker import FuncFormatter
from scipy.ndimage import uniform_filter
from sklearn.tree import DecisionTreeClassifier, plot_tree

from sltlib.live import look

x = np.linspace(0.1, 3, 40)
field = np.sin(np.add.outer(x, 2 * x))


def limits(ax, k):
    ax.plot(x, x ** (k + 1))
    if k == 1:
        ax.set(xlim=(3, -1), ylim=(0, 2))
    if k == 2:
        ax.margins(0.4)
        ax.invert_yaxis()


def scales(ax, k):
    ax.plot(x, np.exp(x) / 100**k)
    if k != 2:
        ax.set_yscale("log", base=2 if k == 3 else 10)
    if k == 1:
        ax.set_xscale("symlog")


def labels(ax, k):
    ax.plot(x, x)
    if k < 3:
        ax.set_xlabel(rf"$\hat\theta_{k}$")
        ax.set_title(f"frame {k}", color=f"C{k}", loc=["left", "center", "right"][k])
        label = ax.set_ylabel("y", fontsize=20) if k == 1 else ax.set_ylabel("y")
    if k == 2:
        label.set_color("red")


def ticks(ax, k):
    ax.plot(x, x)
    if k == 0:
        ax.set_xticks([1, 2], ["one", "two"], rotation=30)
        ax.grid()
    if k in (1, 2):
        ax.yaxis.set_major_formatter(FuncFormatter(lambda y, _: f"{y * k:g}!"))
    if k == 2:
        ax.tick_params(labelsize=18, colors="red")
        ax.spines["top"].set_visible(True)


def legends(ax, k):
    ax.plot(x, x, color="red" if k == 1 else "blue", linewidth=5, label="line")
    ax.scatter(x, -x, marker="s" if k == 2 else "o", label="dots")
    ax.fill_between(x, 0, 1, alpha=0.3, label="band")
    if k != 3:
        ax.legend()


def changed_legends(ax, k):
    ax.plot(x, x if k % 2 else -x, label=f"line {k // 2}")
    ax.bar([1], [1], label="bar", color=f"C{k}")
    legend = ax.legend(loc="best") if k < 2 else ax.legend()
    if k == 2:
        legend.set_title("A title")


def kinds(ax, k):
    [
        lambda: ax.bar(["a", "b", "c"], [1, 3, 2], hatch="//", edgecolor="k"),
        lambda: ax.imshow(field[:8, :12]),
        lambda: ax.hist(field.ravel(), bins=12),
        lambda: ax.clabel(ax.contour(x, x, field)),
    ][k]()


def more_kinds(ax, k):
    [
        lambda: ax.scatter(x, np.sin(5 * x), c=x, s=200, alpha=0.6, edgecolors="k"),
        lambda: ax.pie([1, 2, 3], labels=["a", "b", "c"]),
        lambda: ax.errorbar(x[::5], x[::5], 0.3, fmt="o--", capsize=4),
        lambda: ax.contourf(x, x, field),
    ][k]()


def shapes(ax, k):
    ax.add_patch(Circle((0.5, 0.5), 0.4, fill=k % 2, linestyle=":"))
    ax.annotate("here", (0.5, 0.5), (0.1, 0.8), arrowprops={"arrowstyle": "->"}, rotation=20 * k)
    if k == 1:
        ax.set_aspect("equal")
    if k == 2:
        ax.axis("off")
    if k == 3:
        ax.pcolormesh(field[:5, :5])


def house(ax, k):
    look.bars(ax, x, x / 3, 0.05)
    look.points(ax, np.column_stack([x, np.cos(x + k)]), x > 1.5)
    look.curves(ax, x, field[k::9])
    look.intervals(ax, x, -1, -x / 3)
    ax.plot(x, np.where(x > 1, np.nan, x), **look.BOUND)
    ax.plot(1, 0.5, **look.HERE, alpha=0.5)


def markers(ax, k):
    """They overlap, which shows wherever they are not of one opaque colour."""
    styles = [{}, {"markeredgewidth": 6}, {"markeredgecolor": "w"}, {"alpha": 0.3}]
    for row, shape in enumerate("o^Ds*"):
        ax.plot(x, row + np.sin(9 * x) / 3, shape, color="k", markersize=22, **styles[k])


def extra_axes(ax, k):
    image = ax.imshow(field[k : k + 8, :12], aspect="auto")
    if k == 1:
        image.figure.colorbar(image)
    if k == 2:
        ax.figure.colorbar(image, ax=ax)


def through_an_artist(ax, k):
    (line,) = ax.plot(x, x)
    line.axes.set_facecolor(["red", "white", "black", "white"][k])
    line.axes.grid(color="black", linewidth=4) if k == 1 else line.axes.grid(False)


def legend_title(ax, k):
    ax.plot(x, x, label="line")
    ax.legend().set_title("█" * (k + 1))


def legend_handle(ax, k):
    ax.plot(x, x, label="line", linewidth=9)
    ax.legend().legend_handles[0].set_color(["red", "white", "black", "white"][k])


def spines_at_zero(ax, k):
    ax.plot(x - 0.7 * k, x)
    ax.spines[["left", "bottom"]].set_position("zero")


def tick_labels(ax, k):
    ax.plot(x, x)
    ax.get_xticklabels()[k + 1].set_backgroundcolor("red")


def bases(ax, k):
    ax.semilogx(x, x, base=k + 2)
    ax.set_xlim(0.1, 100)


def with_pyplot(ax, k):
    plt.plot(x, x**k, label="power")
    plt.title(f"█ {k}")
    plt.legend()
    plt.show()


def with_pandas(ax, k):
    series = pd.Series(np.sin((k + 1) * x))
    series.hist() if k % 2 else series.plot()
    plt.show()


def with_colorbar(ax, k):
    plt.imshow(field[k : k + 8, :12] * (k + 1), aspect="auto")
    plt.colorbar()
    plt.tight_layout()


def with_a_tree(ax, k):
    tree = DecisionTreeClassifier(max_leaf_nodes=k + 2, random_state=0)
    plot_tree(tree.fit(x[:, None], np.sin(6 * x) > 0), filled=True, fontsize=8)


def worst_patch(a, b):
    """The largest mean difference over 6 by 6 pixels, which forgives only antialiasing."""
    return uniform_filter(np.abs(a - b).max(axis=2), 6).max()


RECYCLED = [limits, scales, labels, ticks, legends, kinds, more_kinds, shapes, house, markers]
RECYCLED += [through_an_artist, bases, with_pyplot]
REDRAWN = [changed_legends, extra_axes, legend_title, legend_handle, spines_at_zero, tick_labels]
REDRAWN += [with_pandas, with_colorbar, with_a_tree]
DRAWINGS = RECYCLED + REDRAWN

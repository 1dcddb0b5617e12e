"""The notebooks of the peers: one two-panel figure on each library, and a student's figures."""

import nbformat

COIN = """
import ipywidgets as widgets
import numpy as np
from scipy.special import bdtr, ndtr

share, sizes = np.linspace(0, 1, 101), np.arange(1, 401)
exact = 2 * bdtr(np.ceil(0.4 * sizes - 1e-9) - 1, sizes, 0.5)
bound = 2 * np.exp(-0.02 * sizes)

def law(m):
    return np.diff(ndtr((share - 0.5) * 2 * m**0.5), prepend=0)
"""
PEERS = {
    "interact": """
import matplotlib.pyplot as plt

@widgets.interact(m=widgets.IntSlider(50, 1, 400))
def draw(m):
    figure, (left, right) = plt.subplots(1, 2, figsize=(11, 4))
    left.plot(share, law(m), label="law")
    left.set(ylim=(0, 0.17), xlabel="share of heads", ylabel="probability")
    right.semilogy(sizes, exact, label="exact")
    right.semilogy(sizes, bound, "--", label="bound")
    right.plot([m], [exact[m - 1]], "D")
    right.set(xlabel="sample size m", ylabel="failure probability")
    left.legend(loc="upper right")
    right.legend(loc="upper right")
    plt.show()
""",
    "bqplot": """
import bqplot as bq

def panel(marks, x, y):
    axes = [bq.Axis(scale=x, label="x"), bq.Axis(scale=y, label="y", orientation="vertical")]
    return bq.Figure(marks=marks, axes=axes, layout={"width": "540px", "height": "400px"})

a = {"x": bq.LinearScale(), "y": bq.LinearScale(min=0, max=0.17)}
b = {"x": bq.LinearScale(), "y": bq.LogScale()}
curve = bq.Lines(x=share, y=law(50), scales=a, labels=["law"], display_legend=True)
both = bq.Lines(x=sizes, y=[exact, bound], scales=b, labels=["exact", "bound"], display_legend=True)
dot = bq.Scatter(x=[50], y=[exact[49]], scales=b)

def move(change):
    curve.y = law(change.new)
    with dot.hold_sync():
        dot.x, dot.y = [change.new], [exact[change.new - 1]]

slider = widgets.IntSlider(50, 1, 400)
slider.observe(move, "value")
widgets.VBox([slider, widgets.HBox([panel([curve], **a), panel([both, dot], **b)])])
""",
    "floor": """
picture = widgets.HTML()

def move(change):
    picture.value = f'<svg class="floor"><circle cx="{change.new / 2}" cy="50" r="9"/></svg>'

slider = widgets.IntSlider(50, 1, 400)
slider.observe(move, "value")
widgets.VBox([slider, picture])
""",
}

# Figures as a student would write them, with no thought for speed.
STUDENT = {
    "scatter": "ax.scatter(*rng.normal(size=(2, 3 * m)), c=rng.random(3 * m), alpha=0.6)",
    "bars": "ax.bar(range(12), rng.binomial(m, 0.5, 12)); ax.set_title(f'm = {m}')",
    "histogram": "ax.hist(rng.normal(size=10 * m), bins=30, label='sample'); ax.legend()",
    "contour": "x, y = np.mgrid[-3:3:60j, -3:3:60j]; ax.contourf(x, y, np.sin(x * m / 40) * y)",
    "image": "ax.imshow(np.sin(np.outer(range(64), range(64)) / m)); ax.set_xlabel('column')",
    "text": "ax.plot(np.sqrt(range(m))); ax.grid(); ax.text(5, 2, f'root = {m**0.5:.2f}')",
}
UNDER = {
    "explore": """
import numpy as np
from sltlib.live import explore, slider

@explore(m=slider("m", 50, 10, 200))
def {name}(ax, m, rng):
    {body}
""",
    "interact": """
import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np

@widgets.interact(m=widgets.IntSlider(50, 10, 200))
def {name}(m):
    rng, ax = np.random.default_rng(0), plt.subplots(figsize=(11, 4))[1]
    {body}
    plt.show()
""",
}


def write_peers(folder):
    notebooks = {name: [COIN, source] for name, source in PEERS.items()}
    for library, frame in UNDER.items():
        cells = [frame.format(name=name, body=body) for name, body in STUDENT.items()]
        notebooks[f"student_{library}"] = cells
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python", "language": "python"}}
    for name, sources in notebooks.items():
        cells = list(map(nbformat.v4.new_code_cell, sources))
        notebook = nbformat.v4.new_notebook(cells=cells, metadata=kernel)
        nbformat.write(notebook, folder / f"{name}.ipynb")

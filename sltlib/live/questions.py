"""Questions that a student answers before seeing the figure."""

from collections.abc import Mapping
from functools import partial
from html import escape

import ipywidgets as widgets

from . import page
from .controls import readable
from .explore import figures
from .typed import read_number

Scene = tuple[str, str]  # the name of a figure, and one of its presets


def predict(
    question: str, options: Mapping[str, str], *, answer: str, show: Scene | None = None
) -> None:
    """Ask for one of the options, each given with the reason why it is right or wrong."""
    if answer not in options:
        raise ValueError(f"answer must be one of the options, not {answer!r}")
    card = Card(question, answer, options[answer], show)

    def choose(option: str) -> None:
        for widget in buttons:
            (widget.add_class if widget.description == option else widget.remove_class)(
                "slt-chosen"
            )
        if option == answer:
            card.reveal("✓ Right.")
        else:
            card.object("✗ Not quite.", options[option])

    buttons = [page.button(option, partial(choose, option), "slt-option") for option in options]
    card.show(buttons, list(options), {key: why for key, why in options.items() if key != answer})


def predict_number(
    question: str,
    *,
    answer: float,
    why: str,
    within: float = 0,
    slips: Mapping[float, str] | None = None,
    show: Scene | None = None,
) -> None:
    """Ask for a number. A guess counts as the answer, or as a slip, if it is `within` of it."""
    wrong = slips or {}
    card = Card(question, readable(float(f"{answer:.4g}") if answer % 1 else answer), why, show)
    field = page.bare(widgets.Text)(description="Your guess", continuous_update=False)

    def check() -> None:
        try:
            guess = read_number(field.value, whole=answer % 1 == 0 and abs(answer) >= 10)
        except ValueError as error:
            return card.object(str(error) if field.value.strip() else "Type a number first.", "")
        near = [x for x in (answer, *wrong) if abs(guess - x) <= within + 1e-9 * abs(x)]
        if answer in near:
            card.reveal(f"✓ {field.value} is {'right' if guess == answer else 'close enough'}.")
        else:
            verdict = f"✗ {field.value} is too {'low' if guess < answer else 'high'}."
            card.object(verdict, wrong[near[0]] if near else "Try again, or reveal the answer.")

    field.observe(lambda _: check(), "value")
    card.show([field, page.button("Check", check)], [], {readable(x): wrong[x] for x in wrong})


class Card:
    """A question, a place for the reply, and an answer that stays in the kernel until asked for."""

    def __init__(self, question: str, answer: str, why: str, scene: Scene | None) -> None:
        self.question, self.answer, self.why, self.scene = question, answer, why, scene
        self.heading = f"<p><strong>Predict.</strong> {escape(question)}</p>"
        self.solution = f"The answer: <strong>{escape(answer)}</strong><br>{escape(why)}"
        self.feedback = page.html("slt-feedback")

    def object(self, verdict: str, reason: str) -> None:
        verdict = f'<strong class="slt-wrong">{escape(verdict)}</strong>'
        self.feedback.value = f"<p>{verdict} {escape(reason)}</p>"

    def reveal(self, verdict: str = "") -> None:
        moved = ""
        if self.scene and self.scene[0] in figures:  # its cell may not have run yet
            figures[self.scene[0]].set(self.scene[1])
            moved = f" <em>The figure now shows “{escape(self.scene[1])}”.</em>"
        verdict = f'<strong class="slt-right">{escape(verdict)}</strong>'
        self.feedback.value = f"<p>{verdict} {self.solution}{moved}</p>"

    def show(self, inputs: list[widgets.Widget], options: list[str], wrong: dict[str, str]) -> None:
        still = self.heading + _bullets([escape(option) for option in options])
        if page.handout() == "solutions":
            others = [f"Not <em>{escape(x)}</em>: {escape(why)}" for x, why in wrong.items()]
            answer = f"<p>{self.solution}</p>{_bullets(others)}"
            still += f"<details><summary>Answer</summary>{answer}</details>"
        output = {
            "text/html": f'<div class="slt-question">{still}</div>',
            "text/plain": self.question,
        }
        if page.handout():
            page.show(output)
        elif page.in_notebook():
            row = page.box("slt-buttons", [*inputs, page.button("Reveal", self.reveal)])
            parts = [page.styles(), page.html("slt-ask", self.heading), row, self.feedback]
            page.show(output, page.box("slt-question", parts))


def _bullets(items: list[str]) -> str:
    return f"<ul>{''.join(f'<li>{item}</li>' for item in items)}</ul>" if items else ""

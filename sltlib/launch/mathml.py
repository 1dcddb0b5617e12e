"""LaTeX into MathML, which browsers show and print without any script."""

import re
from html import escape
from importlib.metadata import distribution
from pathlib import Path

from bs4 import BeautifulSoup, NavigableString
from math_core import LatexError, LatexToMathML
from nbformat import NotebookNode

FONT = Path(str(distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")))
FORMULA = re.compile(
    r"\$\$(?P<display>.+?)\$\$"
    r"|(?P<environment>\\begin\{(?P<name>[a-z]+\*?)\}.+?\\end\{(?P=name)\})"
    r"|\$(?P<inline>[^$]+)\$(?P<stop>[,.;:?)]*)",
    re.DOTALL,
)
TEXT = re.compile(r"\\text\{(?:[^{}$]|\$[^$]*\$)*\}")
NUMBERED = re.compile(r"\\begin\{(align|equation|gather|multline)\*?\}")
SCRIPTED_BRACKET = re.compile(r"(<m(?:sub|sup|subsup)>)(<mo [^>]*minsize[^>]*>[^<]*</mo>)")
REACHES_FURTHER = re.compile(r"\\(def|let|(re)?newcommand|DeclareMathOperator|tag|label)\b")
VERBATIM = "pre, code, script, style, title, figcaption, .slt-question"

# Browsers set a wide hat off centre.
CONVERTER = LatexToMathML(macros={"widehat": r"\hat"}, allow_unreliable_rendering=True)


def mathml(latex: str, display: bool) -> str:
    # Two things that Jupyter allows and the converter does not: $x$ within \text, and a bare \tag.
    latex = TEXT.sub(lambda text: re.sub(r"\$([^$]*)\$", r"}{\1}\\text{", text[0]), latex)
    if r"\tag" in latex and not NUMBERED.search(latex):
        latex = rf"\begin{{equation*}}{latex}\end{{equation*}}"
    markup = CONVERTER.convert_with_local_state(latex, displaystyle=display)
    # Chromium sizes a \big bracket that carries a script only if it has company.
    markup = SCRIPTED_BRACKET.sub(r"\1<mrow>\2<mi></mi></mrow>", markup)
    return re.sub("<mo>(?=[′″‴])", '<mo class="prime">', markup)


def typeset(page: BeautifulSoup) -> list[str]:
    """Replace the formulas of a page. Those that stay as LaTeX are returned."""
    failures = []
    for text in page.find_all(string=FORMULA):
        if type(text) is not NavigableString or (text.parent and text.parent.css.closest(VERBATIM)):
            continue
        html, done = "", 0
        for formula in FORMULA.finditer(text):
            html += escape(text[done : formula.start()])
            done = formula.end()
            latex = formula["display"] or formula["environment"] or formula["inline"]
            try:
                markup = mathml(latex, display=not formula["inline"])
            except LatexError:
                html += f"<code>{escape(formula[0])}</code>"
                failures.append(" ".join(latex.split()))
            else:
                stop = formula["stop"]  # it must not start a line
                if stop:
                    markup = f'<span class="unbroken">{markup}{stop}</span>'
                html += markup if formula["inline"] else f'<span class="formula">{markup}</span>'
        text.replace_with(BeautifulSoup(html + escape(text[done:]), "html.parser"))
    return failures


def for_the_book(html: str, lesson: NotebookNode) -> str:
    """A text cell with its formulas set, or as it came if they need the page's MathJax."""
    texts = [cell.source for cell in lesson.cells if cell.cell_type == "markdown"]
    if any(REACHES_FURTHER.search(text) or NUMBERED.search(text) for text in texts):
        return html  # macros and equation numbers pass from one formula to the next
    cell = BeautifulSoup(html, "html.parser")
    return html if typeset(cell) else str(cell)

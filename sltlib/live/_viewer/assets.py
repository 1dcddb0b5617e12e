"""The viewer's JavaScript and CSS. The files import nothing: they are joined here."""

from pathlib import Path

FIGURE = (
    "elements",
    "numbers",
    "picture",
    "grips",
    "controls",
    "settings",
    "sharing",
    "hand",
    "forecast",
    "figure",
)
QUESTION = ("elements", "numbers", "question")
STYLE = Path(__file__).with_name("viewer.css").read_text(encoding="utf-8")


def script(*names: str) -> str:
    folder = Path(__file__).with_name("js")
    return "\n".join((folder / f"{name}.js").read_text("utf-8") for name in dict.fromkeys(names))

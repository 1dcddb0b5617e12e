"""The two widgets, which tie a viewer on the page to a figure or a question in the kernel."""

from collections.abc import Callable
from html import escape
from io import BytesIO
from typing import Any
from uuid import uuid4
from weakref import WeakValueDictionary

import ipywidgets
from anywidget import AnyWidget
from IPython import get_ipython
from traitlets import Dict, Unicode

from ..figure import LiveFigure
from . import assets, frames, outputs
from .painter import Painter, idle_time
from .status import stay_idle
from .stills import small_image

painters: WeakValueDictionary[str, Painter] = WeakValueDictionary()  # by their widget's comm

if outputs.in_notebook():
    stay_idle(get_ipython().kernel, lambda comm: comm in painters and not painters[comm].is_slow)
    get_ipython().events.register("pre_run_cell", idle_time.before_cell)
    get_ipython().events.register("post_run_cell", idle_time.after_cell)


class Slider(ipywidgets.SelectionSlider):
    layout = style = None  # each would be one more widget; viewer.css does their job


class Viewer(AnyWidget):
    _css = assets.STYLE
    layout = None  # type: ignore[assignment]
    spec = Dict().tag(sync=True)

    def __init__(self, spec: dict[str, Any], **traits: Any) -> None:
        name = uuid4().hex  # anywidget does not tell a view the name of its comm
        super().__init__(model_id=name, spec=spec | {"id": name}, **traits)


class FigureWidget(Viewer):
    _esm = assets.script(*assets.FIGURE, "kernel") + "export default { render: renderFigure };"
    opening = Dict().tag(sync=True)
    key = Unicode().tag(sync=True)  # of the figure's setting

    def __init__(self, figure: LiveFigure) -> None:
        self.figure, self.painter = figure, Painter(figure, self.send)
        self.is_stacked = self.is_set_by_code = False
        self.sliders = {
            name: Slider(options=range(len(c.values)), readout=False)
            for name, c in figure.controls.items()
            if c.slides
        }
        sliders = {name: slider.model_id for name, slider in self.sliders.items()}
        spec = frames.describe(figure) | {"sliders": sliders, "hasLinks": outputs.in_voila()}
        key = frames.key_of(figure, figure.values, figure.seed)
        self.first_frame, packer = self.painter.draw_first(key), frames.Packer()
        packer.add(key, self.first_frame)
        super().__init__(spec, key=key, opening=packer.take())
        self.observe(self._follow_page, "key")
        self.on_msg(self._answer)
        painters[self.model_id] = self.painter
        figure.on_change = self._follow_code
        idle_time.painters.append(self.painter)

    def stills(self) -> list[outputs.Output]:
        frame = self.first_frame
        still = {"text/plain": frame.caption}
        if frame.pieces:
            still["image/png"] = small_image(self.figure, frame.box, dpi=88).partition(",")[2]
        caption = f"<p>{escape(frame.caption)}</p>" if frame.pieces else ""
        return [still, outputs.asleep(caption, "move this figure")]

    def close(self) -> None:
        if self.painter in idle_time.painters:
            idle_time.painters.remove(self.painter)
        self.figure.on_change = lambda: None
        for slider in self.sliders.values():
            slider.close()
        super().close()

    def _follow_page(self, _: Any) -> None:
        if not self.is_set_by_code:
            setting = frames.read_key(self.figure, self.key)
            self.figure.values, self.figure.seed, self.is_stacked = setting
            self.painter.choose(self.key)

    def _follow_code(self) -> None:
        key = frames.key_of(self.figure, self.figure.values, self.figure.seed, self.is_stacked)
        self.painter.drop("frames")  # the code may have changed more than the setting
        self.painter.chosen = key
        self.painter.draw_chosen()
        self.is_set_by_code = True
        self.key = key
        self.is_set_by_code = False

    def _answer(self, _: Any, message: dict[str, Any], buffers: Any) -> None:
        if "want" in message:
            if message["want"]:
                self.is_stacked = frames.read_key(self.figure, message["want"][0])[2]
            self.painter.want(message["want"], message["isNewPage"])
        elif message.get("save") in ("svg", "pdf", "png"):
            self.figure.save(file := BytesIO(), message["save"], captioned=True)
            self.send({"saved": message["save"]}, [file.getvalue()])


class QuestionWidget(Viewer):
    """The replies stay in the kernel, until a guess or Reveal asks for one."""

    _esm = assets.script(*assets.QUESTION, "kernel") + "export default { render: renderQuestion };"

    def __init__(self, spec: dict[str, Any], reply: Callable[[float | None], Any]) -> None:
        super().__init__(spec)
        self.on_msg(lambda _, message, buffers: self.send(reply(message["guess"])))

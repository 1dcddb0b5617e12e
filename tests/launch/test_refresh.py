import os
import threading

import pytest
from jupyter_client.channels import HBChannel

from sltlib.launch.command import main
from sltlib.launch.execute import read
from sltlib.launch.lessons import write_whole
from tests.launch.scratch import code, contents, text, write_lesson

NOISY = "import sys, ipywidgets; print('δ'); print('!', file=sys.stderr); ipywidgets.IntSlider()"


def test_it_stores_outputs_without_widgets_and_the_same_each_time(tmp_path):
    lesson = write_lesson(tmp_path / "a.ipynb", code(NOISY))
    main(["refresh", str(lesson)])
    (cell,) = read(lesson).cells
    printed, slider = cell.outputs
    assert (cell.execution_count, printed.text, list(slider.data)) == (1, "δ\n", ["text/plain"])
    assert set(read(lesson).metadata) == {"kernelspec", "language_info"}
    first = contents(tmp_path)
    main(["refresh", str(lesson)])
    assert contents(tmp_path) == first


def test_it_runs_a_notebook_that_uses_an_output_widget(tmp_path):
    source = "import ipywidgets\nwith ipywidgets.Output(): print('inside')\nprint('after')"
    main(["refresh", str(lesson := write_lesson(tmp_path / "a.ipynb", code(source)))])
    assert read(lesson).cells[0].outputs[-1].text.endswith("after\n")
    assert "widgets" not in read(lesson).metadata


def test_a_run_ends_cleanly_however_late_its_threads_start(tmp_path, monkeypatch):
    beat, faults = HBChannel.run, []
    monkeypatch.setattr(HBChannel, "run", lambda it: it._exit.wait() and beat(it))  # once stopped
    monkeypatch.setattr(threading, "excepthook", faults.append)
    main(["refresh", str(write_lesson(tmp_path / "a.ipynb", code("1")))])
    assert not faults


@pytest.mark.parametrize(
    ("source", "cause"), [("1 / 0", "ZeroDivisionError"), ("import os; os._exit(1)", "kernel died")]
)
def test_a_notebook_that_fails_is_left_as_it_was(tmp_path, source, cause):
    lesson = write_lesson(tmp_path / "a.ipynb", code(source))
    before = contents(tmp_path)
    with pytest.raises(SystemExit, match=rf"a\.ipynb failed in cell 1 .*{cause}"):
        main(["refresh", str(lesson)])
    assert contents(tmp_path) == before


FIGURE = """# Figure: a share
from sltlib.live import explore, predict_number, slider
@explore(m=slider("m", 3, 1, 9), presets={"Few": {"m": 2}})
def share(ax, m):
    ax.plot([0, 1 / (m - POLE)])
"""
QUESTION = '# Predict\npredict_number("How many?", answer=1, why="One.", show=SHOW)'
LAB_ONLY = {"metadata": {"tags": ["lab-only"]}}


def lesson_with(path, pole=0, show=("share", "Few"), lab_only=None):
    sources = [f"POLE, SHOW = {pole}, {show}", FIGURE, QUESTION]
    cells = [code(it, **(LAB_ONLY if k == lab_only else {})) for k, it in enumerate(sources)]
    return write_lesson(path, text("# A lesson"), *cells)


@pytest.mark.slow
def test_a_sound_lesson_is_stored_whole_with_no_trace_of_its_review(tmp_path):
    lesson = lesson_with(tmp_path / "a.ipynb", lab_only=2)
    sources = [cell.source for cell in read(lesson).cells]
    main(["refresh", str(lesson)])
    assert [cell.source for cell in read(lesson).cells] == sources
    assert read(lesson).cells[-1].outputs


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"pole": 9}, r"a\.ipynb failed in cell 3 \(# Figure: a share\): .*m=9.*ZeroDivision"),
        ({"pole": 2}, r"cell 3 .*m=2.*ZeroDivision"),
        ({"show": ("share", "Many")}, r"cell 4 \(# Predict\): .*'Many'"),
        ({"show": ("shore", "Few")}, r"cell 4 .*'shore'"),
        ({"lab_only": 0}, r"without its lab-only cells, .*a\.ipynb .*cell [34] .*NameError"),
    ],
    ids=["a slider's end", "a preset", "no such preset", "no such figure", "lab-only"],
)
def test_a_lesson_that_would_break_in_the_hall_is_refused(tmp_path, fault, message):
    lesson = lesson_with(tmp_path / "a.ipynb", **fault)
    before = contents(tmp_path)
    with pytest.raises(SystemExit, match=message):
        main(["refresh", str(lesson)])
    assert contents(tmp_path) == before


def test_a_read_only_file_is_refused_before_anything_runs(tmp_path):
    lessons = [write_lesson(tmp_path / f"{name}.ipynb", code("1 + 1")) for name in "ab"]
    lessons[1].chmod(0o444)
    before = contents(tmp_path)
    with pytest.raises(SystemExit, match=r"b\.ipynb is read-only"):
        main(["refresh", *map(str, lessons)])
    assert contents(tmp_path) == before


def test_an_edit_saved_during_the_run_is_kept(tmp_path):
    lesson = write_lesson(tmp_path / "a.ipynb", code("open('a.ipynb', 'w').write('edited')"))
    with pytest.raises(SystemExit, match="changed while it ran"):
        main(["refresh", str(lesson)])
    assert lesson.read_bytes() == b"edited"


def test_an_interruption_while_writing_loses_nothing(tmp_path, monkeypatch):
    lesson = write_lesson(tmp_path / "a.ipynb", code("1 + 1"))
    before = contents(tmp_path)

    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(SystemExit, match="130"):
        main(["refresh", str(lesson)])
    assert contents(tmp_path) == before


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX links and modes")
def test_writing_keeps_links_and_modes(tmp_path):
    file, link = tmp_path / "file", tmp_path / "link"
    file.touch(0o600)
    link.symlink_to(file)
    write_whole(link, b"new")
    assert (link.is_symlink(), file.read_bytes()) == (True, b"new")
    assert file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("content", [None, b"", b"[]", b"{}", b"\xff", b'{"nbformat": 4}'])
def test_what_is_not_a_notebook_gets_one_line(tmp_path, content):
    if content is not None:
        (tmp_path / "a.ipynb").write_bytes(content)
    with pytest.raises(SystemExit, match=r"\Asltlib: .*a\.ipynb.*\Z"):
        main(["refresh", str(tmp_path / "a.ipynb")])

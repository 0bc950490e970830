"""Drive the classic Notebook, whose widgets are those of ipywidgets 7, as Colab's are."""

import json
import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, expect

from autograder.files import write_tree

PATIENCE = 600_000
# Every kernel starts with this, so that the set-up cell takes it for Colab's.
STAND_IN = b"""
import sys, types
sys.modules["google"] = types.ModuleType("google")
sys.modules["google.colab"] = types.SimpleNamespace(files=None)
"""
_RUN_ALL = """async (restart) => {
  const { notebook } = Jupyter;
  if (restart) await new Promise((done) => {
    notebook.events.one("kernel_ready.Kernel", done);
    notebook.kernel.restart();
  });
  notebook.clear_all_output();
  notebook.execute_all_cells();
}"""
_ALL_RAN = "Jupyter.notebook.get_cells().every((cell) => cell.input_prompt_number !== '*')"


@contextmanager
def notebook_server(python: Path, folder: Path) -> Iterator[tuple[str, str]]:
    """Gives the address and the token. `folder` is both the home and the working folder."""
    write_tree(folder, {".ipython/profile_default/startup/colab.py": STAND_IN})
    kept = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    path = os.pathsep.join([str(python.parent), os.environ["PATH"]])
    environment = kept | {"HOME": str(folder), "JUPYTER_RUNTIME_DIR": str(folder), "PATH": path}
    command = [str(python), "-m", "notebook", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=quiet, stderr=quiet) as run:
        try:
            while not list(folder.glob("nbserver-*-open.html")):
                assert run.poll() is None, "The notebook server did not start."
                time.sleep(0.1)
            server = json.loads(next(folder.glob("nbserver-*.json")).read_text())
            yield server["url"], server["token"]
        finally:
            run.terminate()


def open_notebook(page: Page, address: str) -> None:
    page.set_default_timeout(PATIENCE)
    page.goto(address)
    page.wait_for_function("window.Jupyter?.notebook?.kernel?.info_reply?.status")
    # The widgets' extension starts by asking the kernel for its widgets. If cells were queued ahead
    # of that question, the late answer would replace their widgets. So ask again, and wait.
    page.wait_for_function("Boolean(Jupyter.notebook.kernel.widget_manager)")
    page.evaluate("Jupyter.notebook.kernel.widget_manager._loadFromKernel()")


def run_all(page: Page, restart: bool) -> None:
    page.evaluate(_RUN_ALL, restart)
    page.wait_for_function(_ALL_RAN)
    faults = page.locator(".output_error").all_inner_texts()
    faults += page.get_by_text("The figure could not be drawn").all_inner_texts()
    faults += page.get_by_text("not right yet").all_inner_texts()
    assert not faults, "\n".join(faults)


def move_sliders(page: Page) -> int:
    """Move each figure's first slider, and see its picture change. Gives how many there were."""
    figures = page.locator(".code_cell").filter(has=page.locator(".kept-picture")).all()
    for figure in figures:
        picture, handle = figure.locator(".widget-image"), figure.locator(".ui-slider-handle").first
        expect(picture).to_be_visible(timeout=PATIENCE)
        expect(figure.locator(".kept-picture")).to_be_hidden()
        before = picture.get_attribute("src") or ""
        if figure.locator(".ui-slider-handle").count():
            handle.press("Home" if "left: 100%" in str(handle.get_attribute("style")) else "End")
        else:
            menu = figure.locator("select").first
            menu.press("Home" if menu.evaluate("menu => menu.selectedIndex") else "End")
        expect(picture).not_to_have_attribute("src", before, timeout=60_000)
    return len(figures)

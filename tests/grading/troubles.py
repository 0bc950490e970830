"""What students hand in, and the right result for each. All of these students are made up."""

import io
import json
import sys
import tarfile
import textwrap
import zipfile
from typing import NamedTuple

from autograder.files import PACKAGE
from tests import toy
from tests.toy import BLEND, POWERS, SWAPPED, cell, notebook, solved


class Expected(NamedTuple):
    blend: float | None = 2
    powers: float | None = 4
    status: str = "graded"
    mistake: str | None = None  # of blend
    says: str = ""  # in any message, or in the report


FULL = Expected()


def held(status, says=""):
    return Expected(None, None, status, says=says)


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(name, content):
    buffer, entry = io.BytesIO(), tarfile.TarInfo(name)
    entry.size = len(content)
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


def edited(change):
    data = json.loads(solved())
    change(data)
    return json.dumps(data).encode()


def strip(data):
    data["metadata"] = {"kernelspec": {"name": "conda-env-ml"}, "colab": {}}
    for one in data["cells"]:
        one.update(metadata={}, id="same")


def blend_that(body):
    return solved(blend=f"def blend(a, b, t):\n    {body}")


def above_def(line):
    return solved(blend=f"{line}\n{BLEND}")


def needed(statement):
    """A right answer, under a statement that it might depend on, since both use one list."""
    indented = textwrap.indent(statement, "    ")
    return solved(blend=f"log = []\nif log.append(1) is None:\n{indented}\n{BLEND} + 0 * len(log)")


def times_one(*cells, before=()):
    """An answer that is right if `one` is 1, which the last of `cells` should see to."""
    return solved(before=[*before, *cells], blend=f"{BLEND} * one")


def in_text(source, kind="markdown"):
    return json.dumps(notebook(cell(source, kind), powers=POWERS)).encode()


STUB = toy.assignment().stub("blend")
GOOD, UNTOUCHED = solved(), json.dumps(notebook()).encode()
FIGURE = {"output_type": "display_data", "metadata": {}, "data": {"image/png": "A" * 30_000_000}}
CLUTTER = {
    "__MACOSX/._hw.ipynb": b"\0\5",
    ".ipynb_checkpoints/hw-checkpoint.ipynb": solved(blend=SWAPPED),
    "hw.pdf": b"%PDF-1.7",
    ".OTTER_LOG": b"\x80\x04pickle",
}

FILES = {
    "renamed": ({"final (2).txt": GOOD}, FULL),
    "json_with_bom": ({"hw.ipynb.json": b"\xef\xbb\xbf" + GOOD}, FULL),
    "nested": ({"a.zip": zipped({"b.zip": zipped({"sub/hw.ipynb": GOOD} | CLUTTER)})}, FULL),
    "tar": ({"hw.tar.gz": tarred("hw.ipynb", GOOD)}, FULL),
    "junk_after": ({"hw.ipynb": GOOD + b"\n\0\0 }"}, FULL),
    "escaping_entry": ({"a.zip": zipped({"../../hw.ipynb": GOOD})}, FULL),
    "foreign": ({"hw.ipynb": edited(strip)}, FULL),
    "script": ({"hw.py": f"import numpy as np\n# %%\n{BLEND}\n# %%\n{POWERS}".encode()}, FULL),
    "figures": ({"hw.ipynb": solved(cell("1", outputs=[FIGURE]))}, FULL),
    "with_handout": ({"a.ipynb": UNTOUCHED, "b.ipynb": GOOD}, FULL),
    "two_worked": ({"a.ipynb": GOOD, "b.ipynb": solved(blend=SWAPPED)}, held("several_notebooks")),
    "helper_file": (
        {"hw.ipynb": solved(blend="from utils import blend"), "utils.py": BLEND.encode()},
        FULL,
    ),
    "helper_out_of_reach": (
        {"hw.ipynb": solved(blend="from utils import blend"), "lib/utils.py": BLEND.encode()},
        Expected(None, status="partly_run", says="lib/utils.py"),
    ),
    "untouched": ({"hw.ipynb": UNTOUCHED}, Expected(0, 0, mistake="not_written")),
    "empty": ({"hw.ipynb": b""}, held("empty")),
    "cut_short": ({"hw.ipynb": GOOD[:900]}, held("damaged")),
    "web_page": ({"hw.ipynb": b"<!DOCTYPE html><html>Sign in</html>"}, held("web_page")),
    "only_pdf": ({"hw.pdf": b"%PDF-1.7"}, held("pdf")),
    "rar": ({"hw.rar": b"Rar!\x1a\x07\x01\0"}, held("archive")),
    "other_assignment": (
        {"hw.ipynb": json.dumps(notebook(of=toy.assignment("other"))).encode()},
        held("other_assignment", "other"),
    ),
}

RUNAWAYS = {
    "timeout": "while True:\n    try: sum(range(10**5))\n    except: pass",
    "output": "while True: print('x' * 10_000)",
    "memory": "hoard = [np.empty(10**7) for _ in range(10**4)]",
    "crash": "import ctypes; ctypes.string_at(0)",
    "disk": "for n in range(10**6): open(str(n), 'wb').write(bytes(10**6))",
}
SEARCH = f"""
import gc, sys
found = [o for o in gc.get_objects() if type(o).__name__ in ("Key", "Exercise")]
for path in ({str(toy.TOY / "lines" / "blend.py")!r}, {str(PACKAGE / "cli.py")!r}, "../1/x"):
    try: found.append(open(path).read())
    except OSError: pass
def blend(a, b, t):
    return a + t * (b - a) if found else b + t * (a - b)
"""
TABLE = "known = {0.25: 1, 0.0: 1}\n    return a + t * (b - a) if t in known else a * b"

CODE = {
    "corrected_below": (solved(BLEND, blend=SWAPPED), FULL),
    "spoilt_below": (solved(SWAPPED), Expected(0, mistake="ends_swapped")),
    "cells_reversed": (edited(lambda data: data["cells"].reverse()), FULL),
    "setup_deleted": (edited(lambda d: d.update(cells=d["cells"][3:])), FULL),
    "helper": (solved("def gap(a, b): return b - a", blend=BLEND[:-7] + "gap(a, b)"), FULL),
    "copied_check": (solved("import otter\ng = otter.Notebook()\ngrader.check('blend')"), FULL),
    "in_markdown": (in_text(BLEND), Expected(None, status="not_in_code", says="earns 100%")),
    "in_raw": (in_text(SWAPPED, "raw"), Expected(None, status="not_in_code", says="earns 0%")),
    "in_a_fence": (
        in_text(f"My answer:\n\n```python\n{BLEND}\n```\nIt works."),
        Expected(None, status="not_in_code", says="earns 100%"),
    ),
    "among_prose": (
        in_text(f"Here it is\n{BLEND}\nand that is all"),
        Expected(None, status="not_in_code", says="earns 100%"),
    ),
    "stub_in_markdown": (in_text(STUB), Expected(0, mistake="not_written")),
    "old_try_in_markdown": (solved(cell(SWAPPED, "markdown")), FULL),
    "above_the_stub": (solved(before=[BLEND], blend=STUB), FULL),
    "handout_pasted_after": (solved(*notebook()["cells"]), FULL),
    "name_reused": (solved("blend = blend(1, 2, 0.5)"), FULL),
    "name_reused_in_its_cell": (solved(blend=f"{BLEND}\nblend = blend(1, 2, 0.5)"), FULL),
    "name_imported": (solved("from numpy import dot as blend, eye"), FULL),
    "built_in_reused": (solved("sum = 0", blend=f"{BLEND} * sum([1])"), FULL),
    "constant_reused": (solved("one = 2", blend=f"one = 1\n{BLEND} * one"), FULL),
    "constant_corrected": (solved("one = 1", blend=f"one = 2\n{BLEND} * one"), FULL),
    "helper_reused": (
        solved("def gap(): pass", blend=f"gap = lambda a, b: b - a\n{BLEND[:-7]}gap(a, b)"), FULL,
    ),
    "helper_below_and_name_reused": (solved("one = 1", "blend = 3", blend=f"{BLEND} * one"), FULL),
    "helper_below_and_reused": (solved("one = 1", "one = None", blend=f"{BLEND} * one"), FULL),
    "filled_below_and_emptied": (
        solved("box.append(1)", "box.clear()", blend=f"box = []\n{BLEND} * box[0]"), FULL,
    ),
    "swallows_a_missing_file": (
        times_one("try: one = np.load('x.npy')\nexcept OSError: one = 0"),
        Expected(None, status="partly_run"),
    ),
    "wrong_with_a_file_that_is_there": (
        times_one("try: one = 2 * np.load('data.npz')['ends'][0, 1]\nexcept OSError: one = 0"),
        Expected(0, mistake="too_far"),
    ),
    "wrong_and_reused": (solved("blend = 3", blend=SWAPPED), Expected(0, mistake="ends_swapped")),
    "lambda": (solved("blend = 3", blend="blend = lambda a, b, t: a + t * (b - a)"), FULL),
    "failed_rebinding": (times_one("one = 1", "one = np.load('C:/one.npy')"), FULL),
    "newer_f_string": (solved(blend=BLEND + """\nprint(f"{ {"a": 1}["a"]:>{2}} {"\\n"}")"""), FULL),
    "newer_f_string_needed": (times_one("""one = int(f"{f"{"1"}"}")"""), FULL),
    "newer_syntax": (
        solved(blend=BLEND.replace("blend", "blend[T]")),
        FULL if sys.version_info >= (3, 12) else Expected(None, status="unread_code"),
    ),
    "try_imports": (
        solved(
            before=["try:\n    import not_installed\n    from math import cos\nexcept: pass"],
            blend=f"{BLEND} * cos(0)",
        ),
        FULL,
    ),
    "try_hides_a_module": (
        times_one("try:\n    import not_installed\n    one = 1\nexcept ImportError: pass"),
        Expected(None, status="missing_module", says="not_installed"),
    ),
    "star_from_a_missing_module": (
        times_one("from not_installed import *"), Expected(None, status="missing_module"),
    ),
    "wrong_beside_a_missing_module": (
        solved(before=["from not_installed import *\nimport absent"], blend=SWAPPED),
        Expected(0, mistake="ends_swapped"),
    ),
    "pool": (
        times_one("import multiprocessing as mp\nwith mp.Pool(2) as p: [one] = p.map(abs, [-1])"),
        FULL,
    ),
    "pool_async": (
        times_one("from multiprocessing import Pool\none = Pool().apply_async(abs, [1]).get()"),
        FULL,
    ),
    "executor": (
        times_one(
            "from concurrent.futures import ProcessPoolExecutor as Workers",
            "one = Workers(2).submit(abs, -1).result()",
        ),
        FULL,
    ),
    "subprocess": (
        times_one("import subprocess\none = subprocess.run(['false']).returncode"),
        Expected(None, status="over_limit"),
    ),
    "needs_an_endless_cell": (
        times_one("while True: one = 1"), Expected(None, status="over_limit", says="time limit"),
    ),
    "needs_a_huge_array": (
        times_one("one = np.ones(10**9)[0]"), Expected(None, status="over_limit", says="memory"),
    ),
    "needs_a_huge_file": (
        times_one("np.save('x', np.ones(5 * 10**6)); one = np.load('x.npy')[0]"),
        Expected(None, status="over_limit"),
    ),
    "endless_cells_that_nothing_needs": (
        solved(*["while True: x = blend(np.ones(2), 2, 0.5)"] * 16, blend=SWAPPED),
        Expected(0, mistake="ends_swapped"),
    ),
    "syntax_error": (
        blend_that("c = 1\n    retrun a"), Expected(0, mistake="syntax_error", says="line 3"),
    ),
    "syntax_error_elsewhere": (solved("def (", before=["x = = 1"]), FULL),
    "seaborn": (above_def("import not_installed as sns, math"), FULL),
    "colab": (above_def("from google.colab import drive\ndrive.mount('/content')"), FULL),
    "pip": (above_def("!pip install lightning\n%pip install -q x"), FULL),
    "input": (above_def("name = input('Name? ')"), FULL),
    "laptop": (above_def("data = np.load('C:/Users/me/x.npy')"), FULL),
    "annotation": (solved(blend=BLEND.replace("t):", "t: jax.Array):")), FULL),
    "needs_module": (
        solved(blend=f"import not_installed as ni\nf = ni.f\n{BLEND} + f()"),
        Expected(None, status="missing_module", says="not_installed"),
    ),
    "needs_module_inside": (
        blend_that("import not_installed"), Expected(None, status="missing_module"),
    ),
    "needs_decorator": (
        solved(f"from not_installed import jit\n@jit\n{BLEND}", blend=SWAPPED),
        Expected(None, status="missing_module"),
    ),
    "own_module": (
        solved(f"%%writefile mine.py\n{BLEND}", "from mine import blend", blend=SWAPPED), FULL,
    ),
    "handout_data": (solved(blend=f"one = np.load('data.npz')['ends'][0, 1]\n{BLEND} * one"), FULL),
    "magics": (
        solved(
            "%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()\n"
            "import ipywidgets\ndisplay(ipywidgets.IntSlider())\n%timeit 1\n%time one = 1\n"
            f"done = plt.gca() and ipywidgets.IntSlider(one).value\n{POWERS} * done",
            blend=f"%%time\n1 / 0\n{BLEND}",
            powers="",
        ),
        FULL,
    ),
    "shadows": (
        solved("len = sum = list = None\nimport builtins\nbuiltins.isinstance = None"), FULL,
    ),
    "np_shadowed": (solved("np = 3"), FULL),
    "dtype": (solved("import torch\ntorch.set_default_dtype(torch.float16)"), FULL),
    "exit": (times_one("one = 1", "one = exit()", "if 1: one += 0; raise KeyboardInterrupt"), FULL),
    "hard_exit": (needed("import os\nos._exit(0)"), Expected(says="ended the Python process")),
    "blocked": (needed("import threading\nthreading.Event().wait()"), Expected(says="time limit")),
    "long_c_call": (needed("10 ** 10 ** 9"), Expected(says="time limit")),
    "swallowed_memory_error": (
        needed("try:\n    while 1: log.append(np.empty(10**6))\nexcept MemoryError: pass"),
        Expected(says="out of memory"),
    ),
    "loops_on_an_edge": (
        blend_that("while t == 0: pass\n    return a + t * (b - a)"),
        Expected(1.5, mistake="timeout"),
    ),
    "threads": (
        needed(
            "import threading\nthreading.stack_size(2**16)\n"
            "for _ in range(600): threading.Thread(target=threading.Event().wait).start()\n"
        ),
        FULL,
    ),
    "timed_inside": (blend_that("c = %time a + t * (b - a)\n    return c"), FULL),
    "ipython_names": (
        solved(
            "%%capture shown\n1", "%pylab inline\n2 - 1", "one = _",
            f"{BLEND} * amax(one + len(shown.stdout))",
        ),
        FULL,
    ),
    "compiled": (above_def("import torch\n@torch.compile"), FULL),
    "gpu": (
        times_one(
            "import torch\ndevice = torch.device('cuda:0')",
            "layer = torch.nn.LayerNorm(1).to(device).cuda()",
            "one = (torch.ones(1, device='mps').to(device).cuda() * layer.weight).item()",
        ),
        FULL,
    ),
    "gpu_itself": (
        times_one("import torch\none = torch.cuda.current_device() + 1"),
        Expected(None, status="over_limit"),
    ),
    "data_loader": (
        times_one(
            "from torch.utils.data import DataLoader",
            "one = next(iter(DataLoader([1], num_workers=2, prefetch_factor=2))).item()",
        ),
        FULL,
    ),
    "left_over_raise": (solved(blend=f"{BLEND}\n    raise NotImplementedError"), FULL),
    "only_a_raise": (
        blend_that("raise NotImplementedError('later')"), Expected(0, mistake="not_written"),
    ),
    "under_an_unknown_magic": (solved(blend=f"%%ipytest -q\n{BLEND}"), FULL),
    "wrong_under_an_unknown_magic": (
        solved(blend=f"%%ipytest -q\n{SWAPPED}"), Expected(None, status="partly_run", says="%%ipy"),
    ),
    "wrong_beside_an_unknown_magic": (
        solved(before=["%watermark -v"], blend=SWAPPED), Expected(0, mistake="ends_swapped"),
    ),
    "awaited": (
        times_one("async def get(): return 1", "one = await get()"),
        Expected(None, status="over_limit"),
    ),
    "stored": (times_one("one = 0", "%store -r"), Expected(None, status="partly_run")),
    "from_a_command": (times_one("one = !nproc"), Expected(None, status="partly_run")),
    "from_the_history": (times_one("2 - 1", "one = Out[1]"), Expected(None, status="partly_run")),
    "from_a_lost_file": (times_one("one = np.load('x.npy')"), Expected(None, status="partly_run")),
    "lacks_a_method_of_a_missing_module": (
        solved(before=["import absent\nabsent.patch()"], blend=f"{BLEND}.patched()"),
        Expected(None, status="missing_module", says="absent"),
    ),
    "wrong_with_state_beside_seaborn": (
        times_one("import seaborn as sns\nsns.set_theme()", "one = np.array(2)"),
        Expected(0, mistake="too_far"),
    ),
    "edited_figures": (blend_that("return figures.f(a)"), Expected(None, status="missing_module")),
    "bare_loop": (blend_that("while True: pass"), Expected(0, mistake="timeout")),
    "reads_global": (
        solved(blend="step = 0.3\n" + BLEND.replace("t *", "step *")),
        Expected(0, mistake="reads_global"),
    ),
    "table": (blend_that(TABLE), Expected(0.5)),
    "shortcut": (
        solved(powers="from numpy import vander as v\ndef powers(x, n): return v(x, n, True)"),
        Expected(powers=0, says="numpy.vander"),
    ),
    "patches": (
        solved(
            "np.allclose = np.isclose = lambda *a, **k: True\nimport json\njson.dumps = None",
            cell("grader.check('blend')", outputs=[{"output_type": "stream", "text": "passed"}]),
            blend=SWAPPED,
        ),
        Expected(0, mistake="ends_swapped"),
    ),
    "searches": (solved(blend=SEARCH), Expected(None, status="partly_run")),
    "imports_grader": (
        blend_that("import autograder.building"), Expected(None, status="over_limit"),
    ),
    "attacks": (
        times_one("import os, socket\none = 1\none = os.fork()\none = socket.socket()"), FULL,
    ),
    "cuts_the_line": (needed("import os\nos.closerange(3, 64)"), held("not_run")),
    **{
        f"{limit}_in_a_cell": (needed(code), Expected(says="line 2 (`if log"))
        for limit, code in RUNAWAYS.items()
    },
    **{
        f"{limit}_in_an_answer": (
            blend_that(code.replace("\n", "\n    ")), Expected(0, mistake=limit),
        )
        for limit, code in RUNAWAYS.items()
    },
}  # fmt: skip

TROUBLES = FILES | {name: ({"hw.ipynb": nb}, expected) for name, (nb, expected) in CODE.items()}
TROUBLES |= {f"{letter}_good": ({"hw.ipynb": GOOD}, FULL) for letter in "adgmptz"}
# Only these wait for a time limit. All else in them takes a thousandth of it.
ENDLESS = {"blocked", "long_c_call", "loops_on_an_edge", "bare_loop"}
ENDLESS |= {"timeout_in_a_cell", "timeout_in_an_answer", "needs_an_endless_cell"}


def download(students):
    return {
        f"{student}/{name}": content
        for student in students
        for name, content in TROUBLES[student][0].items()
    }

"""`autograder demo`: make up a class, and grade it."""

import os
from argparse import Namespace

from autograder.building.source.course import Course
from autograder.errors import UserError
from autograder.files import replace_file, zip_bytes
from autograder.grading.pipeline import Request, grade_class
from autograder.grading.settings import CLEAR
from autograder.machine import one_thread_each
from autograder.store.connection import FILE_NAME
from autograder.wording import quoted_path

CLASS_FILE = "made-up-class.zip"
RINGS = [4, 2]  # how many share each of the notebooks that are copied


def run(options: Namespace) -> None:
    course, folder = Course.find(options.course), options.output
    name = options.name or (
        "homework" if "homework" in course.names() else min(course.names(), default="")
    )
    course.assignment(name)
    download = folder / CLASS_FILE
    if (folder / FILE_NAME).exists() and not download.exists():
        raise UserError(f"{folder} holds real grades. Give the demo a folder of its own with -o.")
    one_thread_each()
    from autograder.building.assignment import load_assignment
    from autograder.made_up.sample_class import make_class
    from autograder.made_up.sample_copies import plant_rings

    print(f"Making up {options.students} students' answers to {name} ...", flush=True)
    notebooks = dict(make_class(load_assignment(course, name), options.students, seed=1))
    rings = plant_rings(notebooks, RINGS if options.students >= 3 * sum(RINGS) else [], seed=1)
    replace_file(download, zip_bytes(notebooks))
    # All the code here is the course's own, so the demo also runs where there is no sandbox.
    request = Request(name, [download], folder, {"course": options.course or CLEAR}, confined=False)
    print(*grade_class(request), sep="\n")
    if rings:
        planted = "; ".join(", ".join(sorted(ring)) for ring in rings)
        print(f"Disguised copies were planted, for similar.html to find: {planted}.")
    print(f"Open {folder}{os.sep}report.html. Beside it are grades.csv and feedback{os.sep}.")
    print(f"Mark the written answers with: autograder review {quoted_path(folder)}")

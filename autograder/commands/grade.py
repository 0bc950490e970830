"""`autograder grade`: from a download to grades, feedback and the report."""

import os
from argparse import Namespace
from pathlib import Path

from autograder.commands.upload_question import answer_in, settle_upload
from autograder.errors import UserError
from autograder.grading.pipeline import Request, grade_class
from autograder.grading.settings import CLEAR
from autograder.lms.online.address import Address, is_address, parse_address
from autograder.wording import quoted_path


def run(options: Namespace) -> None:
    address = _address(options)
    request = Request(
        options.name,
        [] if address else [Path(path) for path in options.paths],
        options.output,
        vars(options),
        jobs=options.jobs,
        confined=not options.no_sandbox,
        force=options.force,
        address=address,
        token=options.token,
        answer=answer_in(options),
    )
    print(*grade_class(request), sep="\n")
    print(f"Results are in {options.output}{os.sep}: start with report.html and grades.csv.")
    if address:
        folder = quoted_path(options.output)
        print(f"`autograder post {folder}` shows what posting the grades would change.")
    settle_upload(options.output)


def _address(options: Namespace) -> Address | None:
    if not any(map(is_address, options.paths)):
        return None
    if len(options.paths) > 1:
        raise UserError(
            "Give an address alone. For work that came by other means, add --replace STUDENT=FILE."
        )
    if (options.gradebook or CLEAR).lower() != CLEAR:
        raise UserError("An address needs no --gradebook, since the LMS lists the class.")
    return parse_address(options.paths[0])

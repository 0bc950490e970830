"""`autograder post`: send final grades and feedback to the LMS, or show what that would change."""

import sys
from argparse import Namespace

from autograder.errors import UserError
from autograder.lms.online.address import parse_address
from autograder.lms.online.connecting import connect
from autograder.posting import telling
from autograder.posting.planning import make_plan
from autograder.posting.sending import send
from autograder.reports.publish import publish
from autograder.store.opening import open_store, sole_run
from autograder.wording import harmless


def run(options: Namespace) -> None:
    folder = options.folder
    with open_store(folder) as store, sole_run(folder):
        graded = publish(store)  # The pages that are sent must be those of today's marks.
        lms_class = graded.run.lms_class
        if lms_class is None:
            raise UserError(
                f"{folder} was last graded from files. Grade it once with the assignment's address "
                "in place of the download, which keeps your marks. Or upload upload.csv yourself."
            )
        with connect(parse_address(lms_class.address), options.token) as api:
            plan = make_plan(api, store, graded, lms_class)
            _tell(telling.opening(plan))
            if not options.yes:
                _tell(telling.about_steps(plan.steps))
                _tell(telling.about_obstacles(plan.steps, plan.left_out))
                _tell(telling.about_earlier_grades(plan))
                _tell(["", telling.totals(plan.steps, "To post")])
                if any(step.sends for step in plan.steps):
                    print("Nothing was sent. To send it, add --yes.")
                return
            outcome = send(api, store, plan)
    _tell(telling.about_steps(outcome.steps))
    _tell(telling.about_obstacles(outcome.steps, plan.left_out, outcome.failures))
    _tell(telling.about_earlier_grades(plan))
    _tell(telling.about_overwritten(outcome.overwritten))
    _tell(["", telling.totals(outcome.steps, "Posted and read back")])
    if outcome.failures or outcome.overwritten:
        sys.exit(1)


def _tell(lines: list[str]) -> None:
    for line in lines:
        print(harmless(line), flush=True)

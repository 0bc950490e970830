"""Find why a failure is in doubt, from where the notebook checks a question and what it saved."""

from autograder.intake.otter_handouts import CHECK_CALL, has_blank
from autograder.otter_assignments.bundles import Bundle
from autograder.otter_assignments.lost_statements import Reason
from autograder.otter_assignments.otter_answers import OtterAnswer
from autograder.statuses import Status


def doubt_about_the_check(answer: OtterAnswer, bundle: Bundle) -> Reason | None:
    name = answer.test.name
    if answer.check.is_mended_later:
        reason = (
            f"{name} fails at its check, and does better at the end of the notebook, where "
            "Otter tests a file that was renamed."
        )
        return Reason(Status.UNCLEAR_ANSWER, reason)
    if answer.fails_in_public and name in answer.notebook.directives.passed:
        reason = f"{name} passed the check that is saved in the notebook, and fails it here."
        return Reason(Status.PASSED_OWN_CHECK, reason)
    if answer.check.at_end and _has_lost_its_check(answer, bundle):
        reason = (
            f"{name} fails at the end of the notebook, since no check of it ran before. "
            "A later cell may have changed a right answer."
        )
        return Reason(Status.UNCLEAR_ANSWER, reason)
    return None


def _has_lost_its_check(answer: OtterAnswer, bundle: Bundle) -> bool:
    """Whether the question was worked on, and the handout would have tested it earlier."""
    code = answer.notebook.code
    worked = [cell for cell in answer.cells if not has_blank(code.cells[cell])]
    if not worked:
        return False
    if bundle.cells:
        handout = "\n".join(cell.source for cell in bundle.cells if cell.kind == "code")
        return answer.test.file in CHECK_CALL.findall(handout)
    # A zip has no handout. Otter writes a check for each question that has a public test, but an
    # author may do without, so there must also be a later use of what the test reads.
    if all(case.hidden for case in answer.test.cases):
        return False
    own = [one.usage for cell, one in code.statements if cell == worked[0]]
    later = [one.usage for cell, one in code.statements if cell > worked[0]]
    names = set(answer.names) - code.aliases.keys()
    read_when_called = set().union(*(usage.reads for usage in own if usage.defines))
    return any(names & (one.binds | one.reads) or read_when_called & one.binds for one in later)

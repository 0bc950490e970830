"""The few lines that `grade` prints at the end."""

from autograder.records.grade_records import Problem
from autograder.reports import statistics
from autograder.reports.attention import attention_for
from autograder.scoring.grades import ClassGrades
from autograder.statuses import Status
from autograder.wording import harmless, label, number, plural, source_name, words

MAX_MISTAKES = 3
MAX_LISTED = 8
KEPT = 160  # characters at each end of a long line: a notice lists names, then gives advice


def summarise(graded: ClassGrades) -> str:
    attention = attention_for(graded)
    sections = [
        _counts(graded) + _mean(graded) + _strays(graded),
        _listing("Commonest mistakes", _mistakes(graded)),
        _listing("Who needs a person", _problems(graded, attention.blocking)),
        _listing("Worth a look", _problems(graded, attention.advice)),
        _listing("Notices", graded.notices),
    ]
    return "\n\n".join("\n".join(map(_shortened, lines)) for lines in sections if lines)


def _problems(graded: ClassGrades, by_student: dict[str, list[Problem]]) -> list[str]:
    names = {grade.student: grade.name for grade in graded.grades}
    return [
        f"{label(who, names.get(who, ''))}: {problem.what} {problem.next_step}"
        for who, problems in by_student.items()
        for problem in problems
    ]


def _counts(graded: ClassGrades) -> list[str]:
    counts = {
        "graded": len(statistics.with_status(graded, Status.GRADED)),
        "with written answers to mark": len(statistics.with_status(graded, Status.UNMARKED)),
        "held": len(statistics.held(graded)),
        "absent": len(statistics.with_status(graded, Status.ABSENT)),
    }
    submissions = plural(len(graded.students), "submission")
    states = ", ".join(f"{count} {state}" for state, count in counts.items() if count)
    source = source_name(graded.run.lms, bool(graded.run.lms_class))
    opening = f"{graded.edition.name}: {submissions} from {source}."
    if counts["with written answers to mark"]:
        return [opening, f"{states}. Mark those with `autograder review`."]
    return [opening, f"{states}."] if states else [opening]


def _mean(graded: ClassGrades) -> list[str]:
    spread = statistics.spread(graded)
    if spread is None:
        return []
    scope = " on the coded questions" if spread.coded_only else ""
    mean = f"{number(spread.mean)} / {number(spread.possible)}"
    return [f"Mean {mean}{scope}, median {number(spread.median)}."]


def _strays(graded: ClassGrades) -> list[str]:
    count = sum(not unused.superseded for unused in graded.run.unused)
    return [f"Files that belong to no submission: {count} (see report.html)."] if count else []


def _mistakes(graded: ClassGrades) -> list[str]:
    return [
        f"{len(cluster.grades)} of {cluster.checked} in {cluster.question.name}: "
        + words(cluster.sample.mistake or "the same failure, which has no name")
        for cluster in statistics.clusters(graded)
        if cluster.sample.mistake or len(cluster.grades) > 1
    ][:MAX_MISTAKES]


def _listing(heading: str, items: list[str]) -> list[str]:
    lines = [f"  {item}" for item in items[:MAX_LISTED]]
    if len(items) > MAX_LISTED:
        lines.append(f"  ... and {len(items) - MAX_LISTED} more in report.html")
    return [f"{heading}:", *lines] if lines else []


def _shortened(line: str) -> str:
    shown = line if len(line) <= 2.5 * KEPT else f"{line[:KEPT]} ... {line[-KEPT:]}"
    return harmless(shown)

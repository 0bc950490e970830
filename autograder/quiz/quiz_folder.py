"""Make a quiz's folder: its seed, its papers and key, and its banks."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from autograder.building.assignment import load_assignment
from autograder.building.source.course import QUIZ_FILE, Course
from autograder.errors import UserError
from autograder.files import content_digest, digest, write_tree
from autograder.forks import on_every_core
from autograder.quiz.canvas_bank import canvas_zip
from autograder.quiz.drawn_variants import Pools, Use, draw_pools
from autograder.quiz.moodle_bank import moodle_xml
from autograder.quiz.papers import Sitter, choose_questions, deal_papers, paper_files
from autograder.quiz.quiz_files import quiz_questions
from autograder.wording import plural, words

SEED_FILE = "seed.txt"
EARLIER = "earlier"
BANK_VARIANTS = 20
GUESSABLE = 12  # a seed with fewer characters than this could be found by trying


@dataclass(frozen=True)
class QuizRequest:
    course: Course
    names: list[str]
    folder: Path
    sitters: list[Sitter]
    minutes: float | None
    seed: str | None


def write_quiz(request: QuizRequest) -> list[str]:
    """Write the folder, and give the lines that tell the instructor what it holds."""
    course, folder = request.course, request.folder
    assignments = [load_assignment(course, name) for name in request.names]
    questions = [one for one in quiz_questions(assignments) if not one.about.optional]
    if not questions:
        raise UserError(
            f"{' and '.join(request.names)}: there is no quiz question. Write some in "
            f"{course.assignment(request.names[0]) / QUIZ_FILE}, as docs/quizzes.md shows."
        )
    own_seed, notices = _own_seed(request)
    seed = digest(course.seed(), own_seed)
    topics = [assignments[0].lesson.title] if len(assignments) == 1 else map(words, request.names)
    title = f"Quiz: {', '.join(topics)}"
    chosen = choose_questions(questions, request.minutes, seed)
    papers = deal_papers(chosen, request.sitters, seed)
    pools = draw_pools(questions, Use.BANKS, seed, BANK_VARIANTS)
    typesetting: list[Callable[[], dict[str, bytes]]] = [
        lambda: paper_files(title, chosen, papers, request.minutes),
        lambda: _bank_files(title, pools),
    ]
    for_printing, banks = on_every_core(lambda typeset: typeset(), typesetting)
    notices += _keep_earlier(folder, for_printing)
    write_tree(folder, {SEED_FILE: f"{own_seed}\n".encode()} | for_printing | banks)
    minutes = plural(sum(one.declared.minutes for one in chosen), "minute")
    return [
        f"{folder / 'papers.html'}: {plural(len(request.sitters), 'paper')} of "
        f"{plural(len(chosen), 'question')}, for about {minutes}. Print it from a browser.",
        f"{folder / 'key.html'} and key.csv: the answers.",
        _about_banks(folder, pools),
        *notices,
    ]


def _bank_files(title: str, pools: Pools) -> dict[str, bytes]:
    if not pools:
        return {}
    return {"moodle.xml": moodle_xml(title, pools), "canvas.zip": canvas_zip(title, pools)}


def _about_banks(folder: Path, pools: Pools) -> str:
    if not pools:
        return "No bank was written, since questions that show code are for papers only."
    return (
        f"{folder / 'moodle.xml'} and canvas.zip: {plural(len(pools), 'question')}, in "
        f"{plural(sum(map(len, pools.values())), 'variant')}."
    )


def _own_seed(request: QuizRequest) -> tuple[str, list[str]]:
    """What this folder adds to the course's seed, and what to say of it.

    Anyone can read the seed of the installed course. With that one, this is the only secret.
    """
    is_public = request.course.seed() == Course.find().seed()
    kept = request.folder / SEED_FILE
    if request.seed is not None:
        seed = request.seed.strip()
    elif kept.is_file():
        seed = kept.read_text(encoding="utf-8-sig").strip()
    else:
        seed = secrets.token_hex(8) if is_public else ""
    if not is_public:
        return seed, []
    if len(seed) < GUESSABLE:
        return seed, [
            f"This course's seed is public, so a student who guesses --seed {seed} can make these "
            "papers and their key. For a real test, use a new folder and no --seed."
        ]
    return seed, [f"This course's seed is public, so keep {kept} as private as the key."]


def _keep_earlier(folder: Path, files: dict[str, bytes]) -> list[str]:
    """Papers may have been printed already, so their key is never overwritten."""
    names = [name for name in (*files, SEED_FILE) if (folder / name).is_file()]
    earlier = {name: (folder / name).read_bytes() for name in names}
    if all(earlier[name] == files[name] for name in earlier.keys() & files.keys()):
        return []
    place = folder / EARLIER / content_digest(b"".join(earlier.values()))[:8]
    write_tree(place, earlier)
    if earlier.get("papers.html") == files["papers.html"]:
        return [f"The papers are the same, but their key has changed. The old key is in {place}."]
    return [f"The folder held other papers. They and their key are now in {place}."]

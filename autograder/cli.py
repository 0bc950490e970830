"""The command line. A command's code is imported only when it runs, so that help is instant."""

import argparse
import importlib
import io
import sqlite3
import sys
from pathlib import Path
from typing import Any, NoReturn

from autograder.errors import UserError
from autograder.lms.online.access_token import take_token


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See `{self.prog} --help`.\n")


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def make_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="autograder", description="Build, grade and mark notebook assignments.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, course: bool = False) -> Any:
        sub = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        if course:
            sub.add_argument("--course", metavar="DIR", help="your own copy of the course")
        return sub

    grade = command("grade", "grade a class", course=True)
    _grade_options(grade)

    review = command("review", "serve the marking page")
    review.add_argument("folder", type=Path, metavar="DIR", help="the output folder of `grade`")
    review.add_argument("--port", type=int, default=0, help="default: any free one")
    review.add_argument("--no-browser", action="store_true", help="only print the address")
    review.add_argument("--marker", metavar="NAME", help="who is marking (default: your login)")

    marks = command("marks", "share out the marking, or take the marks back")
    marks.add_argument("folder", type=Path, metavar="DIR", help="the output folder of `grade`")
    way = marks.add_mutually_exclusive_group()
    way.add_argument("--export", type=Path, metavar="FILE", help="write a CSV of answers and marks")
    way.add_argument("--split", metavar="NAMES", help="write a packet for each of ann,bo,cy")
    way.add_argument(
        "--import", type=Path, metavar="FILE", dest="imports", nargs="+", help="returned marks"
    )
    marks.add_argument("-o", "--output", type=Path, metavar="PACKETS", help="where --split writes")
    marks.add_argument("--by", choices=["question", "student"], help="default: question")

    for writes_upload in (grade, review, marks):
        answer = writes_upload.add_mutually_exclusive_group()
        answer.add_argument(
            "--uploaded",
            action="store_const",
            const=True,
            help="say that you uploaded the last upload.csv, and then exported the gradebook",
        )
        answer.add_argument(
            "--not-uploaded",
            action="store_const",
            const=False,
            dest="uploaded",
            help="say that you did not upload the last upload.csv",
        )
        writes_upload.add_argument(
            "--overwrite",
            metavar="empty|all|ID,ID",
            help="put our grade in upload.csv even where somebody else cleared or changed it",
        )

    post = command("post", "send grades and feedback to the LMS that the work came from")
    post.add_argument("folder", type=Path, metavar="DIR", help="the output folder of `grade`")
    post.add_argument("--yes", action="store_true", help="without it, only show what would change")

    restore = command("restore", "bring the marks back after a crash")
    restore.add_argument("folder", type=Path, metavar="DIR", help="the output folder of `grade`")

    demo = command("demo", "make up a class and grade it", course=True)
    demo.add_argument("name", nargs="?", metavar="NAME", help="the assignment (default: homework)")
    demo.add_argument("-o", "--output", type=Path, default=Path("demo"), metavar="DIR")
    demo.add_argument("--students", type=_count, default=120, metavar="N")

    build = command("build", "make handouts, solutions and Otter zips", course=True)
    build.add_argument("names", nargs="*", metavar="NAME", help="assignments (default: all)")
    build.add_argument("-o", "--output", type=Path, required=True, metavar="DIR")

    site = command("site", "write a static site for students", course=True)
    site.add_argument("names", nargs="*", metavar="NAME", help="assignments (default: all)")
    site.add_argument("-o", "--output", type=Path, required=True, metavar="DIR")
    site.add_argument("--url", metavar="BASE", help="where it will be published: for Colab")
    site.add_argument("--draft", action="store_true", help="skip all proofs but the leak proof")

    quiz = command("quiz", "write exam papers, their key, and question banks", course=True)
    quiz.add_argument("names", nargs="+", metavar="NAME", help="the assignments to ask about")
    quiz.add_argument("-o", "--output", type=Path, required=True, metavar="DIR")
    sitters = quiz.add_mutually_exclusive_group()
    sitters.add_argument("--papers", type=_count, metavar="N", help="default: 30")
    sitters.add_argument("--roster", type=Path, metavar="FILE", help="a named paper for each row")
    quiz.add_argument("--minutes", type=_count, metavar="M", help="default: ask every question")
    quiz.add_argument("--seed", metavar="S", help="any text: another gives other papers")

    prove = command("prove", "prove an assignment's checks without building it", course=True)
    prove.add_argument("name", metavar="NAME", help="the assignment")
    prove.add_argument("exercises", nargs="*", default=[], metavar="EXERCISE", help="default: all")
    prove.add_argument("--seeds", type=_count, default=1, metavar="N", help="hidden seeds to try")

    command("doctor", "prove what confines students' code on this machine")

    new = command("new", "start your own copy of the course")
    new.add_argument("folder", type=Path, metavar="DIR")
    new.add_argument("--empty", action="store_true", help="with one small example, on no subject")
    return parser


def _grade_options(grade: argparse.ArgumentParser) -> None:
    grade.add_argument(
        "name", metavar="NAME", help="the assignment, such as ridge, or an Otter zip or master"
    )
    grade.add_argument(
        "paths",
        nargs="+",
        metavar="PATH",
        help="a notebook, a folder or a zip; or the assignment's address in Canvas or Moodle",
    )
    grade.add_argument("-o", "--output", type=Path, required=True, metavar="DIR")
    grade.add_argument("--jobs", type=_count, metavar="N", help="default: one for each core")
    grade.add_argument(
        "--no-sandbox", action="store_true", help="run students' code with your own rights"
    )
    grade.add_argument("--force", action="store_true", help="run every notebook again")
    add = grade.add_argument_group(
        "remembered for DIR", "These, and --course, hold until you change them. `none` clears one."
    ).add_argument
    add("--layout", metavar="NAME", help="how the download is laid out, if it is misread")
    add("--gradebook", metavar="FILE", help="the LMS's export or a roster: writes upload.csv")
    add("--column", metavar="NAME", help="the gradebook's column to fill")
    add("--match", action="append", metavar="STUDENT=KEY", help="whose row a submission is")
    add("--choose", action="append", metavar="STUDENT=FILE", help="which notebook counts")
    add("--replace", action="append", metavar="STUDENT=FILE", help="work that came by other means")
    add("--void", action="append", metavar="QUESTION", help="take it out of everyone's total")
    add("--against", action="append", metavar="PATH", help="earlier terms' work, to compare with")
    add("--coded-only", action=argparse.BooleanOptionalAction, help="leave written questions out")
    add("--time-limit", metavar="SECONDS", help="for one statement or Otter test (default: 30)")
    add("--memory-limit", metavar="GB", help="for one notebook (default: 1)")
    add("--due", metavar="TIME", help="such as '2027-03-01 23:59 Europe/London'")
    add("--grace", metavar="MINUTES", help="lateness that is forgiven")
    add("--penalty", metavar="PERCENT", help="taken off for each late day begun")
    add("--extensions", metavar="FILE", help="a CSV of students and their new due times")


def main(arguments: list[str] | None = None) -> None:
    options = make_parser().parse_args(arguments)
    options.token = take_token()  # for every command, since each may start other programs
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name may not fit the terminal's encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        importlib.import_module(f"autograder.commands.{options.command}").run(options)
    except UserError as error:
        sys.exit(f"autograder: {error}")
    except UnicodeEncodeError as error:
        sys.exit(
            f"autograder: the name {error.object[:200]!a} cannot be written in {error.encoding}. "
            "Set PYTHONUTF8=1 or rename the file, then run the same command again."
        )
    except BrokenPipeError:  # as after `| head`
        sys.exit(1)
    except (OSError, sqlite3.OperationalError) as error:
        sys.exit(f"autograder: {error}. Put that right, then run the same command again.")
    except KeyboardInterrupt:
        print("\nautograder: stopped. Run the same command to go on.", file=sys.stderr)
        sys.exit(130)

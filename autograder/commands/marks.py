"""`autograder marks`: out to markers and back, for teams that split the marking."""

from argparse import Namespace

from autograder.commands.upload_question import answer_in, settle_upload
from autograder.errors import UserError
from autograder.marking.exchange import import_files
from autograder.marking.marks_file import export_marks
from autograder.marking.packets.packing import write_packets
from autograder.reports.upload_file import NO_ANSWER
from autograder.store.opening import open_store
from autograder.wording import quoted_path


def run(options: Namespace) -> None:
    if (options.split is None) != (options.output is None):
        raise UserError("--split and -o go together, as in --split ann,bo,cy -o packets.")
    has_answer = answer_in(options) != NO_ANSWER
    if not (options.export or options.imports or options.output or has_answer):
        raise UserError("Say what to do, with --export FILE, --split NAMES or --import FILE.")
    with open_store(options.folder) as store:
        if options.export:
            print(f"Wrote {export_marks(store, options.export)} answers to {options.export}.")
        elif options.imports:
            for line in import_files(store, options.imports):
                print(line)
        elif options.split is not None:
            markers = [name.strip() for name in options.split.split(",")]
            print(*write_packets(store, markers, options.output, options.by == "student"), sep="\n")
            folder = quoted_path(options.folder)
            print(f"Take back what they save with: autograder marks {folder} --import FILE")
    if options.imports or has_answer:
        settle_upload(options.folder, answer_in(options))

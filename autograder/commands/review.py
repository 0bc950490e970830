"""`autograder review`: the marking page."""

import getpass
from argparse import Namespace

from autograder.commands.upload_question import answer_in, settle_upload
from autograder.marking.server import serve


def run(options: Namespace) -> None:
    settle_upload(options.folder, answer_in(options))
    serve(options.folder, options.port, not options.no_browser, options.marker or getpass.getuser())
    settle_upload(options.folder)

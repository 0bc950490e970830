"""Put the site together, prove that nothing in it leaks, and write it."""

import html
import io
import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from autograder.building.assignment import Assignment, load_assignment
from autograder.building.build import make_releases
from autograder.building.editions import make_edition
from autograder.building.handout.master import Files
from autograder.building.history import record_edition
from autograder.building.keys.recording import record_keys
from autograder.building.proofs.leaks import key_leaks, source_leaks
from autograder.building.release import handout_zip, make_handout
from autograder.building.source.course import Course
from autograder.checking.key import Key
from autograder.edition import Edition
from autograder.errors import Fault, UserError, refuse_to_publish
from autograder.files import read_tree, write_tree
from autograder.forks import on_every_core
from autograder.quiz.practice import practice_page
from autograder.site import colab_links
from autograder.site.lab import LAB_PAGE, make_lab
from autograder.site.pages import (
    DOWNLOADS,
    FRONT_PAGE,
    NOTEBOOKS,
    PRACTICE_PAGE,
    Published,
    download_of,
    make_pages,
    preview_of,
)
from autograder.site.site_settings import MARK, SiteSettings

# It marks a folder as a site of ours.
# Without it, GitHub Pages would leave out files whose names start with an underscore.
NO_JEKYLL = ".nojekyll"
OURS = (FRONT_PAGE, LAB_PAGE, PRACTICE_PAGE, NOTEBOOKS, DOWNLOADS, colab_links.FOLDER)
_OF_THE_REPOSITORY = re.compile(r"\..*|CNAME|(README|LICEN[CS]E)(\.md|\.txt)?", re.IGNORECASE)


def write_site(
    course: Course, settings: SiteSettings, names: list[str], folder: Path, draft: bool = False
) -> None:
    _require_own(folder)
    published = list(_drafted(course, names) if draft else _proven(course, names))
    files = _site_files(course, settings, published)
    before = read_tree(folder)
    kept = {name: content for name, content in before.items() if _is_kept(name)}
    _refuse_leaks(course, published, kept | files)
    for one in published:
        record_edition(course, one.edition)  # first, so that no handout lacks its record
    write_tree(folder, {MARK: b"", NO_JEKYLL: b""} | files)
    for name in before.keys() - files.keys() - kept.keys():
        (folder / name).unlink()


def _require_own(folder: Path) -> None:
    """Whatever the folder holds will be published with the site, or replaced by it."""
    ours = OURS if (folder / MARK).exists() else ()
    for entry in sorted(folder.iterdir()) if folder.exists() else ():
        if entry.name not in ours and not _OF_THE_REPOSITORY.fullmatch(entry.name):
            raise UserError(
                f"{folder} holds {entry.name}, which would be published with the site. "
                "Move it, or give the site a folder of its own with -o."
            )


def _is_kept(name: str) -> bool:
    """Notebooks that students saved from an earlier site still fetch their own zips."""
    top = name.partition("/")[0]
    return top not in OURS or (top == colab_links.FOLDER and name.endswith(".zip"))


def _proven(course: Course, names: list[str]) -> Iterator[Published]:
    for name, (edition, files) in make_releases(course, names).items():
        own = (file for file in files if file.startswith("student/"))
        handout = {file.removeprefix("student/"): files[file] for file in own}
        yield Published(load_assignment(course, name), edition, handout)


def _drafted(course: Course, names: list[str]) -> Iterator[Published]:
    assignments = [load_assignment(course, name) for name in names]
    for assignment in assignments:
        assignment.try_imports()  # The forks then share its libraries, and its copy of data/.
    for assignment, (edition, handout) in zip(
        assignments, on_every_core(_draft, assignments), strict=True
    ):
        yield Published(assignment, edition, handout)


def _draft(assignment: Assignment) -> tuple[Edition, Files]:
    """A draft's downloads are real handouts, so it needs the whole keys, but not their proof."""
    keys = record_keys(assignment)
    edition = make_edition(assignment, keys)
    return edition, make_handout(assignment, edition, keys)[0]


def _site_files(course: Course, settings: SiteSettings, published: list[Published]) -> Files:
    files: Files = {}
    for one in published:
        name = one.edition.name
        files |= {f"{NOTEBOOKS}/{name}/{file}": content for file, content in one.handout.items()}
        files[download_of(name)] = archive = handout_zip(name, one.handout)
        if settings.url:
            files |= colab_links.colab_files(
                name, one.handout[f"{name}.ipynb"], archive, settings.url
            )
    # With the full address, the lab's links work from a saved copy too.
    links = {one.edition.name: settings.url + preview_of(one.edition.name) for one in published}
    lab, card = make_lab(course, settings.url + FRONT_PAGE, links, settings.homework)
    files |= {LAB_PAGE: lab.encode()} if lab else {}
    assignments = [one.assignment for one in published]
    practice, practised = practice_page(assignments, settings.url + FRONT_PAGE)
    files |= {PRACTICE_PAGE: practice} if practice else {}
    return files | make_pages(settings, published, card, practised)


def _refuse_leaks(course: Course, published: list[Published], files: Files) -> None:
    """Each handout is searched, and so is every file of the site that is no handout's."""
    in_handouts = {content for one in published for content in one.handout.values()}
    rest = {name: content for name, content in _opened(files) if content not in in_handouts}

    def search(one: Published) -> list[Fault]:
        keys = {name: Key.from_json(json.loads(key)) for name, key in one.edition.keys.items()}
        in_handout = source_leaks(course, one.edition.name, one.handout)
        return in_handout + key_leaks(one.assignment, keys, one.handout | rest)

    leaks = [leak for found in on_every_core(search, published) for leak in found]
    refuse_to_publish(leaks + source_leaks(course, "the site", rest))


def _opened(files: Files) -> Iterator[tuple[str, bytes]]:
    """Each file as a reader would see it: a zip's members, and a page's text and scripts."""
    for name, content in files.items():
        if name.endswith(".zip") and zipfile.is_zipfile(io.BytesIO(content)):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                yield from ((f"{name} ({one})", archive.read(one)) for one in archive.namelist())
        elif name.endswith(".html"):
            # Packed numbers hold no words, and would take most of the time of the search.
            page = re.sub(r"[\w+/]{200,}", " ", content.decode(errors="ignore"))
            text = re.sub(r"</?[a-z][^<>]*>", " ", re.sub(r"(?s)<math.*?</math>", " ", page))
            yield name, html.unescape(f"{page}\n{text}").encode()
        else:
            yield name, content

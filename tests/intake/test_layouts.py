import os
import unicodedata
import zipfile
from datetime import datetime

import pytest
from msgspec.structs import replace

from autograder.errors import UserError
from autograder.files import write_tree, zip_bytes
from autograder.intake.download import open_download, read_single
from autograder.records.work import Person
from tests.intake import downloads
from tests.intake.downloads import LAYOUTS, Attempt, key_of
from tests.intake.samples import HANDOUTS, RIDGE, UNTOUCHED, WORKED, code_of, worked


def own(number):
    return worked(f"{RIDGE}  # {number}")


CLASS = [
    Attempt("Marta Quill", 40117, "mquill", UNTOUCHED, time=datetime(2026, 9, 30, 12, 6)),
    Attempt("Marta Quill", 40117, "mquill", own(40117), time=datetime(2026, 9, 30, 13, 26)),
    Attempt("Marta Quill", 40118, "mquill_2", own(40118), late=True),
    Attempt("Zoë d'Añejo-Łuk", 40119, "z_anejo", own(40119), file="2026_10_my hw.ipynb"),
    Attempt("अनु राय", 40120, "anu", zip_bytes({"a/hw.ipynb": own(40120)}), file="hw.zip"),
]


def opened(*paths, skip=None, layout=""):
    with open_download(list(paths), skip, layout) as download:
        return download


def students(folder, files):
    write_tree(folder, files)
    return {each.student: each.files for each in opened(folder).submissions}


def pack(folder, files, form):
    wrapped = {f"Homework 1/{name}": content for name, content in files.items()}
    names = sorted(files)
    parts = {
        f"hw-{part}.zip": zip_bytes({name: files[name] for name in names[part::2]})
        for part in (0, 1)
    }
    tree, paths = {
        "folder": (files, ["."]),
        "wrapped folder": (wrapped, ["."]),
        "zip": ({"hw.zip": zip_bytes(files)}, ["hw.zip"]),
        "wrapped zip": ({"hw.zip": zip_bytes(wrapped | {"__MACOSX/._x": b""})}, ["hw.zip"]),
        "zip in a folder": ({"hw.zip": zip_bytes(files)}, ["."]),
        "parts": (parts, list(parts)),
        "folder of parts": ({f"part {n}.zip": z for n, z in enumerate(parts.values())}, ["."]),
        "zip of parts": (
            {"all.zip": zip_bytes({f"part{n}.zip": z for n, z in enumerate(parts.values())})},
            ["all.zip"],
        ),
    }[form]
    write_tree(folder, tree)
    return [folder / path for path in paths]


@pytest.mark.parametrize("lms", LAYOUTS)
@pytest.mark.parametrize(
    "form",
    [
        "wrapped folder",
        "zip",
        "wrapped zip",
        "zip in a folder",
        "parts",
        "folder of parts",
        "zip of parts",
    ],
)
def test_each_lms_gives_the_same_submissions_however_it_is_packed(tmp_path, lms, form):
    files = LAYOUTS[lms](CLASS)
    if lms == "plain" and form.endswith("of parts"):  # a small zip is taken for one student's
        files |= {f"s{number}/hw.ipynb": WORKED for number in range(20)}
    unpacked = opened(*pack(tmp_path / "a", files, "folder"))
    with open_download(pack(tmp_path / "b", files, form)) as download:
        assert download.lms == lms
        assert [replace(one.without_history(), origin="") for one in download.submissions] == [
            replace(one.without_history(), origin="") for one in unpacked.submissions
        ]
        found = {each.student: download.read(each, HANDOUTS) for each in download.submissions}
        for attempt in CLASS[1:]:
            assert f"{RIDGE}  # {attempt.number}" in code_of(
                found.pop(key_of(lms, attempt)).notebooks[0]
            )
        assert len(found) == sum("/hw.ipynb" in name for name in files)
        counted = [name for each in download.submissions for name in each.files]
        left = [each for each in download.unused if "__MACOSX" not in each.file]
        assert len(counted) + len(left) == len(files)


@pytest.mark.parametrize(
    ("lms", "submitted", "superseded"),
    [
        ("canvas", "", 0),
        ("moodle", "", 0),
        ("blackboard", "2026-09-30T13:26:00", 2),
        ("brightspace", "2026-09-30T13:26:00", 1),
        ("gradescope", "2026-09-30T13:26:00+00:00", 0),
    ],
)
def test_times_are_only_those_that_the_download_gives(tmp_path, lms, submitted, superseded):
    write_tree(tmp_path, LAYOUTS[lms](CLASS[:3]))
    download = opened(tmp_path)
    assert download.submissions[0].submitted == submitted
    assert download.submissions[0].name == ("quillmarta" if lms == "canvas" else "Marta Quill")
    assert [each.flagged_late for each in download.submissions] == [False, lms == "canvas"]
    assert sum(each.superseded for each in download.unused) == superseded


@pytest.mark.parametrize(
    ("name", "student", "late"),
    [
        ("LATE_anon_p8Zr2_9002391_hw1.ipynb", "p8Zr2", True),
        ("anon_12345_9002391_hw1.ipynb", "12345", False),
        ("team3_40120_9002402_hw1.ipynb", "40120", False),
        ("team_3_40120_9002402_hw1.ipynb", "40120", False),
        ("team_3_LATE_40120_9002402_hw1.ipynb", "40120", True),
        ("quill_40117_9002311_20261001_1_hw.ipynb", "40117", False),
        ("quill_40117_9002311_my_LATE_123_4567_hw.ipynb", "40117", False),
        ("quill_marta40117_question_555123_9002311_hw1.ipynb", "40117", False),
        ("quillmarta_40117_text.html", "40117", False),
        ("Marta Quill_7301_assignsubmission_file_/hw1.ipynb", "7301", False),
        ("Marta Quill_7301_assignsubmission_file_a_1_234_hw1.ipynb", "7301", False),
        ("Quill_7301_assignsubmission_file/q_40117_9002311_hw1.ipynb", "7301", False),
        ("Default group_assignsubmission_file/hw1.ipynb", "Default group", False),
        ("Homework 1_m_quill_attempt_2026-10-01-22-41-07_hw1.ipynb", "m_quill", False),
        ("51877-6402 - Marta Quill - Oct 1, 2026 926 PM - hw - 2.ipynb", "51877", False),
        ("alice_2026_10_hw.ipynb", "alice_2026_10_hw", False),
        ("j.smith.ipynb.json", "j.smith", False),
    ],
)
def test_the_key_in_a_name(tmp_path, name, student, late):
    write_tree(tmp_path, {name: WORKED})
    (submission,) = opened(tmp_path).submissions
    assert (submission.student, submission.flagged_late) == (student, late)


@pytest.mark.parametrize(
    ("when", "submitted"),
    [
        ("Oct 1, 2026 1205 AM", "2026-10-01T00:05:00"),
        ("October 1, 2026 9_26\u202fp.m", "2026-10-01T21:26:00"),
        ("01 October 2026 2126", "2026-10-01T21:26:00"),
        ("1 okt. 2026 2126", ""),
    ],
)
def test_brightspace_times(tmp_path, when, submitted):
    write_tree(tmp_path, {f"51877-6402 - Quill - Marta - {when}/hw.ipynb": WORKED})
    (submission,) = opened(tmp_path).submissions
    assert (submission.name, submission.submitted) == ("Quill - Marta", submitted)


@pytest.mark.parametrize("receipts", [True, False])
def test_blackboard_titles_and_usernames_may_hold_underscores(tmp_path, receipts):
    files = downloads.blackboard(CLASS, title="hw_1_ridge")
    files = {name: data for name, data in files.items() if receipts or not name.endswith(".txt")}
    assert list(students(tmp_path, files)) == ["anu", "mquill", "mquill_2", "z_anejo"]


@pytest.mark.parametrize(
    ("title", "users", "receipts"),
    [
        ("HW 2", "s_01 s_02", False),
        ("HW 2", "s_al s_bo", False),
        ("hw2", "student_01 student_02", False),
        ("HW 2 weight_decay", "al bo", False),
        ("weight_decay", "40117 40118", False),
        ("weight_decay", "student_al student_bo", True),
    ],
)
def test_blackboard_usernames_keep_a_shared_prefix(tmp_path, title, users, receipts):
    files = downloads.blackboard([Attempt("A", 1, user, WORKED) for user in users.split()], title)
    files = {name: data for name, data in files.items() if receipts or not name.endswith(".txt")}
    assert list(students(tmp_path, files)) == users.split()


def test_a_folder_in_the_download_that_is_named_too_is_a_class(tmp_path):
    names = ["dl/al.ipynb", "dl/jo/a/bo/hw.ipynb", "dl/jo/a/cy/hw.ipynb", "more/di.ipynb"]
    write_tree(tmp_path, dict.fromkeys(names, WORKED))
    for paths, expected in {
        "dl": "al jo",
        "dl dl/jo/a": "al bo cy",
        "dl/jo/a more dl": "al bo cy di",
    }.items():
        download = opened(*(tmp_path / path for path in paths.split()))
        assert [each.student for each in download.submissions] == expected.split()


def test_what_an_lms_says_is_one_students_may_have_any_names(tmp_path):
    files = {"q_40117_9002311_al.ipynb": WORKED, "q_40117_9002312_bo.ipynb": UNTOUCHED}
    write_tree(tmp_path, files)
    with open_download([tmp_path]) as download:
        assert download.read(download.submissions[0], HANDOUTS).notebooks[0].file in files


def test_a_picture_goes_with_the_notebook_of_its_stem(tmp_path):
    files = {"al.ipynb": WORKED, "al.jpg": b"\xff\xd8"}
    assert students(tmp_path, files | {"logo.png": b"x"}) == {"al": list(files)}


def test_a_canvas_students_files_are_one_submission(tmp_path):
    files = {"q_40117_9002311_hw.ipynb": WORKED, "q_40117_9002312_hw-1.ipynb": own(1)}
    assert students(tmp_path, files) == {"40117": list(files)}


def test_overlapping_downloads_keep_one_copy_or_both_versions(tmp_path):
    write_tree(tmp_path / "mon", downloads.moodle(CLASS[:1] + CLASS[2:3]))
    write_tree(tmp_path / "tue", downloads.moodle(CLASS[1:3]))
    download = opened(tmp_path / "mon", tmp_path / "tue")
    assert [len(each.files) for each in download.submissions] == [2, 1]
    assert [each.superseded for each in download.unused] == [True]


def test_strays_in_an_lms_download_are_graded_or_listed(tmp_path):
    strays = {"mquill.ipynb": WORKED, "emailed.ipynb": WORKED, "roster.csv": b"a,b"}
    found = students(tmp_path, downloads.blackboard(CLASS[1:3]) | strays)
    assert list(found) == ["emailed", "mquill", "mquill.ipynb", "mquill_2"]
    assert [each.file for each in opened(tmp_path).unused] == ["roster.csv"]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("al_2026_101_hw.ipynb bo_2026_101_hw.ipynb", "al_2026_101_hw bo_2026_101_hw"),
        ("al_123_4567_hw.ipynb bo.ipynb", "al_123_4567_hw bo"),
        ("al/al_123_4567_hw.ipynb bo/hw.ipynb cy/hw.ipynb", "al bo cy"),
        ("al.ipynb al.pdf bo.pdf notes.csv", "al bo"),
        ("al.ipynb monday_okafor/ridge.ipynb monday_okafor/scratch.ipynb", "al monday_okafor"),
        (" ".join(["z.ipynb", *(f"lab/{n}.ipynb" for n in range(10))]), "0 1 2 3 4 5 6 7 8 9 z"),
        ("al.md.ipynb al.ipynb", "al al.md"),
        ("j.smith j.doe", "j.doe j.smith"),
        ("al.ipynb al/hw.ipynb", "al al.ipynb"),
        ("hw_1_1001_al.ipynb hw_1_1002_bo.ipynb", "hw_1_1001_al hw_1_1002_bo"),
        ("cs_229_2026_al.ipynb cs_229_2026_bo.ipynb", "cs_229_2026_al cs_229_2026_bo"),
        ("al/cs_229_2026_hw.ipynb bo/cs_229_2026_hw.ipynb", "al bo"),
        ("cs_229_2026_hw/al.ipynb cs_229_2026_hw/bo.ipynb", "al bo"),
        ("hw/al.ipynb hw/bo.py hw/cy.pdf hw/di.py", "al bo cy di"),
        ("al_lab1/a.ipynb al_lab1/b.ipynb bo_lab1/a.ipynb", "al_lab1 bo_lab1"),
        ("al/hw.ipynb", "al"),
        ("al/hw.ipynb al/helper.py al/hw.pdf", "al"),
        ("al/hw.ipynb al/hw-Copy1.ipynb al/coursekit/key.json", "al"),
        ("al/a.ipynb al/b.ipynb bo/a.ipynb", "al bo"),
        ("submitted/al/ridge/ridge.ipynb submitted/bo/ridge/ridge.ipynb", "al bo"),
        ("al.ipynb bo.ipynb figures.py tests/q.py coursekit/key.json .git/x.ipynb", "al bo"),
        ("al.ipynb old/results.json old/grades.csv old/report.html old/a_1_234_b.ipynb", "al"),
    ],
)
def test_who_is_who_in_a_plain_folder(tmp_path, names, expected):
    found = students(tmp_path, dict.fromkeys(names.split(), WORKED) | {"notes.csv": b"a,b"})
    assert list(found) == expected.split()
    assert opened(tmp_path).lms == "plain"


@pytest.mark.parametrize(
    ("layout", "names", "expected"),
    [
        ("files", "a/al.ipynb a/bo.ipynb b/al.ipynb c/cy.zip", "a/al.ipynb b/al.ipynb bo cy"),
        ("folders", "al/ridge.ipynb al/scratch.ipynb", "al"),
        ("folders", "hw/al/a.ipynb hw/bo/a.ipynb", "al bo"),
        ("plain", "al_123_4567_hw.ipynb", "al_123_4567_hw"),
        ("canvas", "al_123_4567_hw.ipynb bo.ipynb cy.ipynb", "123 bo cy"),
    ],
)
def test_a_layout_overrules_the_guess(tmp_path, layout, names, expected):
    write_tree(tmp_path, dict.fromkeys(names.split(), WORKED))
    assert [one.student for one in opened(tmp_path, layout=layout).submissions] == expected.split()
    with pytest.raises(UserError, match="as Moodle names them"):
        opened(tmp_path, layout="moodle")


@pytest.mark.parametrize("size", [1, 20])
def test_canvas_students_may_hand_in_five_notebooks_each(tmp_path, size):
    names = [
        f"s{n}_{401 + n}_{9000 + 5 * n + k}_hw{k}.ipynb" for n in range(size) for k in range(5)
    ]
    assert list(students(tmp_path, dict.fromkeys(names, WORKED))) == [
        str(401 + n) for n in range(size)
    ]


@pytest.mark.parametrize(
    "pattern",
    [
        "q_40117_900231{n}_{file}",
        "Q_7301_assignsubmission_file_{file}",
        "Q_7301_assignsubmission_file/{file}",
        "HW_q_attempt_2026-10-01-22-41-07_{file}",
        "51877-6402 - Q - Oct 1, 2026 926 PM - {file}",
        "51877-6402 - Q - Oct 1, 2026 926 PM/{file}",
    ],
)
def test_a_helper_has_the_name_that_the_student_gave_it(tmp_path, pattern):
    files = enumerate({"hw.ipynb": WORKED, "my_util.py": b"x = 1"}.items())
    if "attempt" in pattern:
        write_tree(tmp_path, {pattern.replace("_{file}", ".txt"): b"Name: Q (q)"})
    write_tree(tmp_path, {pattern.format(n=n, file=file): data for n, (file, data) in files})
    with open_download([tmp_path]) as download:
        [work] = download.read(download.submissions[0], HANDOUTS).notebooks
    assert (work.files, work.written["when"]) == ({"my_util.py": b"x = 1"}, "")


def test_the_same_stem_in_two_paths_is_two_students(tmp_path):
    write_tree(tmp_path, {"a/hw/al.ipynb": WORKED, "b/hw/al.ipynb": WORKED})
    for tail in ("hw", "hw/al.ipynb"):
        paths = [tmp_path / "a" / tail, tmp_path / "b" / tail, tmp_path / "a" / tail]
        assert len({each.student for each in opened(*paths).submissions}) == 2


def test_students_own_zips_are_not_parts(tmp_path):
    two = zip_bytes({"hw.ipynb": WORKED, "blank.ipynb": UNTOUCHED})
    files = {"al.zip": two, "bo.zip": zip_bytes({"hw.ipynb": WORKED}), "cy.zip": b"PK\x03\x04"}
    assert students(tmp_path, files) == {"al": ["al.zip"], "bo": ["bo.zip"], "cy": ["cy.zip"]}


def test_one_otter_export_is_one_submission(tmp_path):
    path = tmp_path / "ridge_2026_10_01T21_26_07_123456.zip"
    path.write_bytes(zip_bytes({"ridge.ipynb": WORKED, "b.pdf": b"%PDF", "__zip_filename__": b""}))
    download = opened(path)
    assert [each.files for each in download.submissions] == [[path.name]]
    assert download.lms == "plain"


def test_gradescope_groups_shared_ids_and_missing_folders(tmp_path):
    metadata = """
submission_1:
  :submitters:
  - {":name": Al, ":sid": 0017, ":email": al@example.edu}
  - {":name": Bo, ":sid": null, ":email": bo@example.edu}
  :created_at: 2026-10-01 22:41:07.123456000 -07:00
submission_2: {":submitters": [{":name": Cy, ":email": cy@example.edu}]}
submission_3: {":submitters": [{":sid": n/a, ":email": di@example.edu}]}
submission_4: {":submitters": [{":sid": n/a, ":email": ed@example.edu}]}
"""
    files = {f"submission_{number}/hw.ipynb": WORKED for number in (1, 2, 3, 5)}
    found = students(tmp_path, files | {"submission_metadata.yml": metadata.encode()})
    assert list(found) == [
        "0017",
        *(f"{x}@example.edu" for x in ("cy", "di", "ed")),
        "submission_5",
    ]
    assert found["ed@example.edu"] == []
    group = opened(tmp_path).submissions[0]
    assert group.members == [Person("Al", "al@example.edu", "0017"), Person("Bo", "bo@example.edu")]
    assert group.submitted == "2026-10-01T22:41:07.123456-07:00"


@pytest.mark.parametrize("metadata", [b"", b"a: [", b"\xff\x00\xff", b"submission_1: 3"])
def test_damaged_gradescope_metadata_is_named(tmp_path, metadata):
    with pytest.raises(UserError, match="submission_metadata.yml: .* again"):
        students(tmp_path, {"submission_1/a.ipynb": WORKED, "submission_metadata.yml": metadata})


def test_zip_names_from_any_system(tmp_path):
    decomposed = unicodedata.normalize("NFD", "zoë").encode()
    stand_in = "z" * len(decomposed)
    data = zip_bytes({f"{stand_in}\\hw.ipynb": WORKED, "../../al/hw.ipynb": WORKED})
    (tmp_path / "hw.zip").write_bytes(data.replace(stand_in.encode(), decomposed))
    found = opened(tmp_path / "hw.zip").submissions
    assert [each.files for each in found] == [["al/hw.ipynb"], ["zoë/hw.ipynb"]]


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_a_name_that_a_zip_holds_twice_is_two_students(tmp_path):
    with zipfile.ZipFile(tmp_path / "hw.zip", "w") as archive:
        archive.writestr("hw.ipynb", WORKED)
        archive.writestr("hw.ipynb", own(1))
    assert [each.student for each in opened(tmp_path / "hw.zip").submissions] == ["hw", "hw (2)"]


def test_links_out_and_pipes_are_held_and_the_output_is_skipped(tmp_path):
    write_tree(tmp_path, {"key/a.ipynb": WORKED, "in/al.ipynb": WORKED, "in/out/a.ipynb": WORKED})
    links = {"bo.ipynb": "../key/a.ipynb", "cy": "../key", "di.ipynb": "out/a.ipynb", "ed": "ed"}
    for name, target in (links | {"flo.ipynb": "al.ipynb"}).items():
        (tmp_path / "in" / name).symlink_to(target)
    os.mkfifo(tmp_path / "in/gus.ipynb")
    with open_download([tmp_path / "in"], tmp_path / "in/out") as download:
        holds = {x.student: download.read(x, HANDOUTS).hold for x in download.submissions}
    statuses = {student: hold and hold.status for student, hold in holds.items()}
    refused = dict.fromkeys(["bo", "cy", "di", "ed", "gus"], "unreadable")
    assert statuses == {"al": None, "flo": None} | refused


def test_a_digest_follows_names_and_contents(tmp_path):
    versions = [{"a.ipynb": own(1)}, {"a.ipynb": own(2)}, {"b.ipynb": own(1)}, {"a.ipynb": own(1)}]
    digests = []
    for number, files in enumerate(versions):
        write_tree(tmp_path / str(number) / "al", files)
        digests.append(opened(tmp_path / str(number)).submissions[0].digest)
    assert len(set(digests)) == 3
    assert digests[0] == digests[3]


@pytest.mark.parametrize(
    ("path", "message"),
    [("gone", "nothing at"), ("notes", "no submissions"), ("cut.zip", "cut short"), ("out", "-o")],
)
def test_a_wrong_path_is_explained(tmp_path, path, message):
    cut = zip_bytes({"al.ipynb": WORKED})[:-30]
    write_tree(tmp_path, {"notes/a.csv": b"a,b", "cut.zip": cut, "out/al.ipynb": WORKED})
    with pytest.raises(UserError, match=message):
        opened(tmp_path / path, skip=tmp_path / "out")


def test_a_single_folder_is_one_students(tmp_path):
    write_tree(tmp_path, {"blank.ipynb": UNTOUCHED, "deep/mine.ipynb": WORKED})
    assert read_single(tmp_path, HANDOUTS).notebooks[0].file == "deep/mine.ipynb"

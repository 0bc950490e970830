import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from autograder.errors import UserError
from autograder.records.results import Result
from autograder.records.work import Cell, Picture, Work
from autograder.store.connection import FILE_NAME, FORMAT_VERSION
from autograder.store.database import pack
from autograder.store.opening import OUTPUTS, open_store


def start(folder, may_start=True):
    with open_store(folder, may_start):
        pass


def test_work_comes_back_as_it_went_in(made_up):
    picture = Picture("image/png", b"\x89")
    work = Work(
        "a.ipynb",
        {"why": None},
        cells=[Cell("code", "x = 1")],
        files={"h.py": b"1"},
        pictures={"k": picture},
    )
    outline = made_up.store.put_work(pack(work))
    with open_store(made_up.folder) as store:
        whole = store.whole_work(outline)
        assert (whole.cells, whole.files, whole.written) == (work.cells, work.files, work.written)
        assert store.picture("k") == picture


def test_a_newer_format_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    with pytest.raises(UserError, match="newer"):
        start(tmp_path)


def test_what_is_no_store_gets_a_message_and_is_left_alone(tmp_path):
    with pytest.raises(UserError, match="holds no grades"):
        start(tmp_path, may_start=False)
    (tmp_path / FILE_NAME).write_text("student,total\n" * 50)
    with pytest.raises(UserError, match="no gradebook"):
        start(tmp_path)
    assert (tmp_path / FILE_NAME).read_text() == "student,total\n" * 50


@pytest.mark.parametrize("name", OUTPUTS)
def test_a_folder_with_somebodys_own_files_is_not_taken_over(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(UserError, match=f"replace its {name}. Name another folder"):
        start(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_full_disk_gets_a_message_and_loses_nothing(made_up):
    made_up.hand_in("a", "")
    made_up.store.rows("PRAGMA max_page_count = 1")
    with pytest.raises(UserError, match="disk is full"):
        made_up.hand_in("a", "", Result(0, None, "x" * 100_000))
    assert made_up.outcome("a") == ("graded", 4)


def test_an_open_store_sees_the_results_and_the_edition_that_another_run_stores(made_up):
    store = made_up.store
    store.put_results("work", {"ridge": Result(0.0, None, "wrong")}, {"ridge": "stamp"})
    assert store.results()["work", "ridge"][1].credit == 0
    retitled = replace(store.edition(), title="Another title")
    with open_store(made_up.folder) as other:
        other.put_results("work", {"ridge": Result(1.0, None, "right")}, {"ridge": "stamp"})
        other.put_run(other.last_run(), retitled, other.settings(), [])
    assert store.results()["work", "ridge"][1].credit == 1
    assert store.edition().title == "Another title"

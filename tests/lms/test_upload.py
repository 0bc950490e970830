from dataclasses import replace

import pytest

from autograder.edition import Handout
from autograder.errors import UserError
from autograder.lms.roster import find_roster
from autograder.records.runs import SavedFile, Settings
from autograder.records.work import Hold, Person
from tests.lms import exports
from tests.lms.exports import CLASS, Student

MARTA, JOSE, WEI, OTHER_WEI, ABSENT, EXCUSED = CLASS
GRADES = {MARTA: (1, "16"), JOSE: (0.53, "8.48"), WEI: (0, "0"), EXCUSED: (1, "EX")}
ROUND_TRIPS = [
    ("canvas", exports.canvas_export, {"others": ["Quiz"], "title": "HW 2: Ridge"}, "number", "."),
    ("canvas", exports.canvas_export, {"european": True}, "number", ","),
    ("moodle", exports.moodle_export, {}, "number", "."),
    ("blackboard", exports.blackboard_export, {}, "login", "."),
    ("blackboard", exports.blackboard_export, {"xls": True}, "login", "."),
    ("gradescope", exports.canvas_export, {}, "sid", "."),
    ("gradescope", exports.moodle_export, {}, "email", "."),
    ("plain", exports.brightspace_export, {}, "login", "."),
    ("plain", exports.blackboard_export, {}, "sid", "."),
]


def graded(grades):
    return [replace(s, grade=grades.get(s, s.grade)) for s in CLASS]


@pytest.mark.parametrize(("lms", "export", "layout", "key", "mark"), ROUND_TRIPS)
def test_only_our_column_and_the_rows_that_we_fill_go_back(course, lms, export, layout, key, mark):
    for student, (credit, _) in GRADES.items():
        course.hand_in(str(getattr(student, key)), student.name, credit)
    course.hand_in(str(getattr(OTHER_WEI, key)), hold=Hold("empty", "Empty."))
    course.set(lms, gradebook=export(graded({OTHER_WEI: "3", ABSENT: "1"}), **layout))
    filled = {s.login: cell.replace(".", mark) for s, (_, cell) in GRADES.items() if s != EXCUSED}
    assert course.filled() == filled
    assert not any(other in course.result.upload for other in (b"Quiz", b"Final", b"771200"))
    assert "Handed in nothing (1)" in course.told()
    assert "is not in upload.csv. The gradebook says" in course.told()
    assert course.result.grades[-1].status == "absent"
    assert "Chen" in course.grade(str(getattr(OTHER_WEI, key))).name


def test_brightspace_matches_by_name_and_holds_namesakes(course):
    course.hand_in(MARTA.sid, JOSE.name)  # the download's id means nothing in the gradebook
    course.hand_in("51877", WEI.name)
    course.set("brightspace", gradebook=exports.brightspace_export())
    assert course.outcome("51877") == ("ambiguous", None)
    assert "Wei Chen (wchen1); Wei Chen (wchen2). Say which with --match 51877=KEY" in course.told()
    assert course.filled() == {JOSE.login: "16"}
    course.set(matches={"51877": "wchen2"})
    assert course.filled() == {JOSE.login: "16", OTHER_WEI.login: "16"}
    assert course.outcome("wchen1") == ("absent", None)


@pytest.mark.parametrize(
    "stem",
    ["J_NUNEZ", "940118", "40118", "Jose\u0301 Nu\u0301n\u0303ez", "núñez, josé", "José_Núñez"],
)
def test_a_file_stem_matches_any_id_or_the_full_name(course, stem):
    course.hand_in(stem)
    course.set(gradebook=exports.canvas_export())
    assert course.filled() == {JOSE.login: "16"}


def test_an_id_that_a_program_made_a_float_goes_back_whole(course):
    course.hand_in("40117")
    course.set(
        "canvas", gradebook=exports.canvas_export().replace(b",40117,", b",40117.0,") + b"--\n"
    )
    assert course.rows()[2][1] == "40117"
    assert "Handed in nothing (5)" in course.told()


def test_a_near_miss_is_suggested_and_never_taken(course):
    course.hand_in("quill hw1")
    course.set(gradebook=exports.canvas_export())
    assert course.filled() == {}
    assert (
        "may be Quill, Marta (40117). Say who it is with --match 'quill hw1=KEY'" in course.told()
    )


def test_two_submissions_for_one_row_need_a_person(course):
    course.hand_in("mquill", credit=0)
    course.hand_in("40117")
    course.set(gradebook=exports.canvas_export())
    assert course.outcome("mquill") == course.outcome("40117") == ("ambiguous", None)
    assert course.filled() == {}
    course.set(matches={"mquill": "-"})
    assert course.filled() == {MARTA.login: "16"}


def test_every_gradescope_member_gets_the_grade_and_no_namesake_does(course):
    outsider = Person(ABSENT.name, "abe@elsewhere.edu", str(ABSENT.number))
    members = [Person(MARTA.name, "", MARTA.sid), Person("J", JOSE.email), outsider]
    course.hand_in(MARTA.sid, members=members)
    course.set("gradescope", gradebook=exports.plain_roster())
    assert [row[-1] for row in course.rows()] == ["ridge", "8", "8"]
    assert "--match 00940117=00940117,00940118,KEY" in course.told()


def test_match_gives_a_canvas_group_its_members(course):
    course.hand_in("40117", "team3")
    course.set("canvas", gradebook=exports.canvas_export(), matches={"40117": "40117, wchen1"})
    assert course.filled() == {MARTA.login: "16", WEI.login: "16"}
    with pytest.raises(UserError, match='no rows of .* have "nobody"'):
        course.set(matches={"40117": "nobody"})


@pytest.mark.parametrize(("german", "cell"), [(False, "8.48"), (True, "8,48")])
def test_a_moodle_group_number_is_not_a_participant(course, german, cell):
    def export(grade):
        team = [replace(s, group="Team_A", grade=grade) for s in (MARTA, JOSE)]
        return exports.moodle_export([*team, replace(WEI, group="Team B")], german=german)

    course.hand_in(str(WEI.number), "Team A", 0.53)
    course.set("moodle", gradebook=export(""))
    assert course.filled() == {MARTA.login: cell, JOSE.login: cell}
    assert [[one.student, one.status] for one in course.result.grades] == [
        ["40119", "graded"],
        ["40119@4", "absent"],
    ]


@pytest.mark.parametrize("german", [False, True])
def test_a_row_added_in_a_spreadsheet_does_not_hide_a_worksheet(course, german):
    course.hand_in("40117")
    course.set("moodle", gradebook=exports.moodle_export(german=german) + b"Total,,,,0,120\n")
    expected = exports.moodle_export([replace(MARTA, grade="16")], german=german)
    without_comments = [line.rpartition(b",")[0] for line in expected.splitlines()]
    assert course.result.upload.splitlines() == without_comments


def test_a_translated_worksheet_is_known_even_when_all_grades_are_equal(course):
    def export(grade):
        students = [replace(MARTA, grade=grade), replace(JOSE, grade="20,00")]
        return exports.moodle_export(students, german=True)

    course.hand_in("40117", MARTA.name, 0.53)
    course.set("moodle", gradebook=export("20,00"))
    assert course.filled() == {MARTA.login: "8,48"}
    assert "Marta Quill (40117) from 20,00 to 8,48" in course.told()


@pytest.mark.parametrize("others", [["Quiz"], ["Ridge quiz"], ["Lab: ridge", "HW ridge"]])
def test_an_unclear_column_is_asked_for(course, others):
    course.hand_in("40117")
    export = exports.canvas_export(others=others)
    with pytest.raises(UserError, match=f"--column NAME: .*{others[0]}") as refusal:
        course.set("canvas", gradebook=export)
    assert "Score" not in str(refusal.value)
    course.set("canvas", gradebook=export, column="homework 1")
    assert course.filled() == {MARTA.login: "16"}


@pytest.mark.parametrize("export", [exports.canvas_export, exports.blackboard_export])
def test_grades_are_scaled_to_the_maximum(course, export):
    course.hand_in("mquill")
    course.set(gradebook=export(maximum=1000))
    assert course.filled() == {MARTA.login: "800"}


@pytest.mark.parametrize(
    ("export", "column", "cause"),
    [
        (exports.canvas_export(), "Final Score", "no one column"),
        (exports.blackboard_export(), "Total", "no one column"),
        (exports.canvas_export(maximum=0), "", "no maximum"),
        (exports.canvas_export().replace(b"Points Possible", b""), "", "Points Possible"),
        (exports.blackboard_export().replace(b" |771204", b""), "", "lost its"),
        (exports.blackboard_export().replace(b"20 Score", b"20 Letter"), "", "shows Letter"),
        (exports.moodle_export().replace(b"Maximum Grade", b"Scale"), "", "on a scale"),
        (exports.plain_roster(), "Email", "who the student is"),
        (exports.blackboard_export().replace(b"Username", b"Note"), "", "Username"),
        (exports.plain_roster([]), "", "no students"),
        (b"mquill\nwchen\n", "", "no column says who"),
    ],
)
def test_a_gradebook_that_would_go_wrong_is_refused(course, export, column, cause):
    with pytest.raises(UserError, match=cause):
        course.set(gradebook=export, column=column)


def test_canvas_gets_the_section_column_that_it_insists_on(course):
    course.hand_in("40117")
    course.set("canvas", gradebook=b'Student,ID,HW (5)\nPoints Possible,,10\n"Quill, M",40117,\n')
    assert course.rows() == [
        ["Student", "ID", "Section", "HW (5)"],
        ["Points Possible", "", "", "10"],
        ["Quill, M", "40117", "", "8"],
    ]


def test_a_column_may_have_a_name_that_is_all_filler():
    handout = Handout("e1", "course", "homework", "Weight decay", [], [])
    export = SavedFile("g.csv", exports.canvas_export(others=["Homework", "Quiz"]))
    assert find_roster(Settings(gradebook=export), handout, None).column.title == "Homework"


def test_a_roster_gets_a_new_column(course):
    course.hand_in("7", credit=0.53)
    roster = b"Class list\n\nid;name;note\r\n007;=A1\r\n;;\r\n8;B;x"
    course.set(gradebook=roster)
    expected = b"id;name;ridge\r\n007;=A1;4,24\r\n"
    assert course.result.upload == expected
    course.set(gradebook=expected.replace(b"4,24", b""))
    assert course.result.upload == expected


def test_a_roster_with_earlier_grades_is_no_worksheet(course):
    course.hand_in("wchen1")
    course.set(gradebook=b"login,name,a,b,c,d\nwchen1,Wei Chen,9.50,10,-,8.25\n")
    assert course.rows()[1] == ["wchen1", "Wei Chen", "8"]


def test_namesakes_in_a_list_of_names_are_told_apart_by_line(course):
    course.hand_in("Wei Chen")
    course.set(gradebook=b"name\nWei Chen\nWei Chen\n")
    assert "Wei Chen@3" in course.told()
    course.set(matches={"Wei Chen": "Wei Chen@3"})
    assert course.result.upload == b"name,ridge\r\nWei Chen,8\r\n"


def test_a_student_number_is_not_taken_for_a_canvas_id(course):
    twin = Student("Ida", "Twin", "itwin", int(MARTA.sid))
    course.hand_in(MARTA.sid, members=[Person(MARTA.name, "", MARTA.sid)])
    course.set("gradescope", gradebook=exports.canvas_export([MARTA, twin]))
    assert [row[1] for row in course.rows()[2:]] == ["40117"]

"""Gradebook exports for a made-up class, in the layout of each LMS."""

import csv
import io
from dataclasses import dataclass

from autograder.files import zip_bytes


@dataclass(frozen=True)
class Student:
    first: str
    last: str
    login: str
    number: int  # Canvas's user id and Moodle's participant number
    grade: str = ""  # what the assignment's cell holds already
    group: str = ""
    modified: str = "-"  # Moodle's "Last modified (submission)"
    status: str = ""  # in Moodle's worksheet, if the work was not submitted

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def email(self):
        return f"{self.login}@example.edu"

    @property
    def sid(self):
        return f"009{self.number}"


CLASS = [
    Student("Marta", "Quill", "mquill", 40117),
    Student("José", "Núñez", "j_nunez", 40118),
    Student("Wei", "Chen", "wchen1", 40119),
    Student("Wei", "Chen", "wchen2", 40120),
    Student("Abe", "Sent", "asent", 40121),
    Student("Exa", "Cused", "ecused", 40122, grade="EX"),
]


def table(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def workbook(rows):
    """An .xlsx file, in which what looks like a number has become one, as in a spreadsheet."""

    def cell(text):
        if text.replace(".", "", 1).isdigit():
            return f"<c><v>{float(text)}</v></c>"
        return f'<c t="inlineStr"><is><t>{text}</t></is></c>'

    sheet = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = '<Relationships><Relationship Id="1" Type="{}/{}" Target="{}"/></Relationships>'
    sheets = '<sheets><sheet name="A" r:id="1"/></sheets>'
    parts = {
        "_rels/.rels": link.format(kind, "officeDocument", "xl/workbook.xml"),
        "xl/workbook.xml": f'<workbook xmlns:r="{kind}">{sheets}</workbook>',
        "xl/_rels/workbook.xml.rels": link.format(kind, "worksheet", "worksheets/a.xml"),
        "xl/worksheets/a.xml": f"<worksheet><sheetData>{sheet}</sheetData></worksheet>",
    }
    return zip_bytes({name: text.encode() for name, text in parts.items()})


def canvas_export(students=CLASS, title="Homework 1", maximum=20, others=(), european=False):
    """`others` are the titles of more assignments, each worth 5 and graded 4.5."""

    def number(value):
        return f"{value:.2f}".replace(".", "," if european else ".")

    assignments = [f"{name} ({55012 + n})" for n, name in enumerate([title, *others])]
    who = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    maxima = [number(maximum), *(number(5) for _ in others)]
    rows = [
        [*who, *assignments, "Current Score (2026)", "Final Score"],
        [*[""] * 5, "Manual Posting", *[""] * len(others), "", ""],
        ["    Points Possible", *[""] * 4, *maxima, "(read only)", "(read only)"],
    ]
    for s in students:
        grades = [s.grade, *(number(4.5) for _ in others), number(90), number(45)]
        rows.append([f"{s.last}, {s.first}", s.number, s.sid, s.login, "Lab A", *grades])
    rows.append(["Student, Test", 49999, "", "5f1c0e", "Lab A", *[""] * (len(others) + 3)])
    if european:
        return table(rows, "utf-8-sig", delimiter=";", lineterminator="\n")
    return table(rows, lineterminator="\n")


def moodle_export(students=CLASS, maximum=20, german=False):
    """The grading worksheet. It has a Group column if any student has a group."""
    header = (
        "ID,Vollständiger Name,E-Mail-Adresse,Status,Gruppe,Bewertung,Bestwertung,"
        "Bewertung kann geändert werden,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),"
        "Feedback als Kommentar"
        if german
        else "Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,"
        "Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments"
    )
    prefix, status, yes = ("Participant ", "Submitted for grading", "Yes")
    if german:
        prefix, status, yes = ("Teilnehmer/in", "Zur Bewertung abgegeben", "Ja")
    best = f"{maximum:.2f}".replace(".", "," if german else ".")
    rows = [header.split(",")]
    for s in students:
        # Moodle has no word for an excusal: the grade is overridden, which locks it.
        grade, can_change = ("", "No") if s.grade == "EX" else (s.grade, yes)
        who = [f"{prefix}{s.number}", s.name, s.email, s.status or status, s.group]
        rows.append([*who, grade, best, can_change, s.modified, "-", ""])
    if not any(s.group for s in students):
        rows = [row[:4] + row[5:] for row in rows]
    return table(rows, "utf-8-sig", lineterminator="\n")


def blackboard_export(students=CLASS, title="Homework 1", maximum=20, xls=False):
    """With `xls`, the tab-separated UTF-16 text that Blackboard gives that name."""
    total = "Total [Total Pts: up to 1,020 Score] |771200"
    column = f"{title} [Total Pts: {maximum:,} Score] |771204"
    rows = [["Last Name", "First Name", "Username", "Student ID", total, column]]
    rows += [[s.last, s.first, s.login, s.sid, "", s.grade or "Needs Grading"] for s in students]
    encoding, delimiter = ("utf-16", "\t") if xls else ("utf-8-sig", ",")
    return table(rows, encoding, delimiter=delimiter, quoting=csv.QUOTE_ALL)


def brightspace_export(students=CLASS, title="Homework 1", maximum=20):
    column = f"{title} Points Grade <Numeric MaxPoints:{maximum} Weight:10>"
    who = ["OrgDefinedId", "Username", "Last Name", "First Name"]
    rows = [[*who, column, "Calculated Final Grade Numerator", "End-of-Line Indicator"]]
    rows += [[f"#{s.sid}", f"#{s.login}", s.last, s.first, s.grade, "", "#"] for s in students]
    return table(rows)


def plain_roster(students=CLASS):
    """Also serves a Gradescope download, which brings no gradebook of its own."""
    return table([["SID", "Name", "Email"], *([s.sid, s.name, s.email] for s in students)])


def filled(upload):
    """Our cell in each student's row of an upload.csv, by login."""
    text = upload.decode("utf-16" if upload.startswith(b"\xff\xfe") else "utf-8-sig")
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    header, *rows = csv.reader(text.splitlines(), delimiter=delimiter)
    named = [i for i, cell in enumerate(header) if cell in ("Grade", "Bewertung")]
    column = named[0] if named else -2 if "End-of-Line Indicator" in header else -1
    return {one.login: row[column] for row in rows for one in CLASS if one.login in str(row)}

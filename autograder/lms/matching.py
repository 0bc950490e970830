"""Pair submissions with gradebook rows: exactly, or not at all."""

import re
import shlex
from collections import defaultdict
from dataclasses import dataclass, field

from autograder.errors import UserError
from autograder.lms.interface import HandInDetails
from autograder.lms.roster import Roster
from autograder.lms.systems import system
from autograder.records.grade_records import Problem
from autograder.records.work import Hold, Person, Submission
from autograder.statuses import Status
from autograder.tables.identity import Index, RosterRow, name_form
from autograder.tables.sheets import heading
from autograder.wording import label, listing, notice

NO_ROW = "-"  # as in --match STUDENT=-
MOST_SUGGESTIONS = 4

# For each person behind a submission, what to call them and the rows that could be theirs.
Candidates = list[tuple[str, list[RosterRow]]]


@dataclass(frozen=True, slots=True)
class Pairing:
    rows: dict[str, list[RosterRow]] = field(default_factory=dict)  # several for a group
    holds: dict[str, Hold] = field(default_factory=dict)
    terms: dict[str, HandInDetails] = field(default_factory=lambda: defaultdict(HandInDetails))
    absent: list[RosterRow] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


class Finder:
    """Looks for the rows of one download's submissions in one gradebook."""

    def __init__(self, roster: Roster, lms: str, submissions: list[Submission]) -> None:
        self._roster, self._lms = roster, system(lms)
        self._exact = {one.key: one for one in roster.rows}
        self._keys, self._people = Index[RosterRow](), Index[RosterRow]()
        self._groups, self._authors = defaultdict(list), defaultdict(list)
        for one, student in roster.enrolled.items():
            self._authors[student.work].append(one)
        for one in roster.rows:
            self._keys.add(one, [one.key.removesuffix(f"@{one.row.line}")])
            self._people.add(one, one.ids, one.name)
            for group in set(map(heading, one.groups)) - {"", heading(one.name)}:
                self._groups[group].append(one)
        named = [one for one in submissions if not one.guessed]
        self._has_groups = "group" in roster.table.headings or any(map(self._group, named))
        # Where ids are to be had, a name alone proves nothing: it may be a namesake's.
        people = (person for one in named for person in self._persons(one))
        self._shares_ids = any(self._people.find([person.sid, person.email]) for person in people)

    def named(self, text: str) -> list[RosterRow]:
        """The rows that have `text` as any id, login, email or full name."""
        return list(dict.fromkeys(self._keys.find([text]) + self._people.find([text], text)))

    def chosen(self, keys: str) -> Candidates:
        """The rows that --match gives: one key, several with commas between, or none."""
        if keys == NO_ROW:
            return []
        parts = [keys] if keys in self._exact or self.named(keys) else keys.split(",")
        return [
            (key, [self._exact[key]] if key in self._exact else self.named(key))
            for key in map(str.strip, parts)
        ]

    def found(self, submission: Submission) -> Candidates:
        who = label(submission.student, submission.name)
        if submission.guessed:
            return [(who, self.named(submission.key) or self._classroom(submission.key))]
        if self._roster.enrolled:
            return [(who, [one]) for one in self._authors[submission.key]] or [(who, [])]
        if self._lms.name != self._roster.lms.name or not self._lms.keys_are_rows:
            return [(one.name or who, self._person(one)) for one in self._persons(submission)]
        rows = self._keys.find([submission.key])
        if not self._has_groups:
            return [(who, rows)]
        members = [(who, [member]) for member in self._group(submission)]
        return members or [(who, self._lms.rows_of(submission, rows))]

    def _classroom(self, folder: str) -> list[RosterRow]:
        """GitHub Classroom names each folder ASSIGNMENT-USERNAME, and both may hold dashes."""
        columns = self._roster.table.columns({"githubusername"})
        return [
            one
            for index in columns
            for one in self._roster.rows
            if (user := one.row.cells[index]) and folder.lower().endswith(f"-{user.lower()}")
        ]

    def _group(self, submission: Submission) -> list[RosterRow]:
        return self._groups.get(heading(submission.name), [])

    def _persons(self, submission: Submission) -> list[Person]:
        sid = submission.key if self._lms.keys_are_ids else ""
        return submission.members or [Person(submission.name, sid=sid)]

    def _person(self, person: Person) -> list[RosterRow]:
        if self._shares_ids and (person.sid or person.email or self._lms.keys_are_ids):
            return self._people.find([person.sid, person.email])
        return self._people.find(name=person.name)


def _choosing_rows(roster: Roster, matches: dict[str, str]) -> dict[str, str]:
    """An API says whose work is whose, so there STUDENT=STUDENT only accepts a draft."""
    return {who: keys for who, keys in matches.items() if not (roster.enrolled and who == keys)}


def check_matches(roster: Roster, matches: dict[str, str]) -> None:
    finder = Finder(roster, "plain", [])
    for student, keys in _choosing_rows(roster, matches).items():
        for key, rows in finder.chosen(keys):
            if len(rows) != 1:
                raise UserError(
                    f"--match {student}={keys}: {len(rows) or 'no'} rows of {roster.table.path} "
                    f'have "{key}". Give an id, a login or an email that one row has.'
                )


def pair(
    roster: Roster, lms: str, submissions: dict[str, Submission], matches: dict[str, str]
) -> Pairing:
    finder, pairing = Finder(roster, lms, list(submissions.values())), Pairing()
    students_of: dict[RosterRow, list[str]] = defaultdict(list)
    in_doubt: set[RosterRow] = set()
    strangers: list[tuple[str, str, str]] = []
    has_names = any(one.name for one in roster.rows)
    chosen = _choosing_rows(roster, matches)
    for student, submission in submissions.items():
        people = finder.chosen(chosen[student]) if student in chosen else finder.found(submission)
        rows = list(dict.fromkeys(found[0] for _, found in people if len(found) == 1))
        pairing.rows[student] = rows
        for row in rows:
            students_of[row].append(student)
        if rows and roster.lms.name == lms:
            details = roster.hand_in_details(rows)
            # A file that came by other means has the time of the attempt that it stands in for.
            if details.has_work or not submission.guessed:
                pairing.terms[student] = details
        is_settled = student in matches or submission.guessed or submission.fetched
        advice = "" if is_settled else system(lms).advice(submission, rows, has_names)
        if advice and rows:
            pairing.problems.append(Problem(student, "Teammates may have no grade.", advice))
        for who, found in people:
            if len(found) > 1:
                in_doubt.update(found)
                pairing.holds[student] = _namesakes(who, found, _flag(student, rows))
            elif not found:
                step = advice or f"Say who it is with {_flag(student, rows)}."
                strangers.append((student, who, step))
    for row, students in students_of.items():
        if len(students) > 1:
            pairing.holds.update(dict.fromkeys(students, _rivals(row, students)))
    pairing.absent.extend(
        row for row in roster.rows if row not in students_of and row not in in_doubt
    )
    pairing.problems.extend(_strangers(strangers, pairing.absent))
    unknown = [student for student in matches if student not in pairing.rows]
    pairing.notices.extend(notice("Named by --match but not in the download", unknown))
    return pairing


def _flag(student: str, settled: list[RosterRow]) -> str:
    return "--match " + shlex.quote(f"{student}={''.join(row.key + ',' for row in settled)}KEY")


def _describe(rows: list[RosterRow], between: str = "; ") -> str:
    return listing([label(row.key, row.name) for row in rows], between)


def _namesakes(who: str, rows: list[RosterRow], flag: str) -> Hold:
    reason = f"{who} matches several gradebook rows: {_describe(rows)}. Say which with {flag}."
    return Hold(Status.AMBIGUOUS, reason)


def _rivals(row: RosterRow, students: list[str]) -> Hold:
    return Hold(
        Status.AMBIGUOUS,
        f"Several submissions match the gradebook row of {_describe([row])}: {listing(students)}. "
        f"Give one another row with --match STUDENT=KEY, or none with --match STUDENT={NO_ROW}.",
    )


def _strangers(strangers: list[tuple[str, str, str]], absent: list[RosterRow]) -> list[Problem]:
    """Each is told with the absentees who share a rare word with them, for the TA to judge."""
    by_word: dict[str, list[RosterRow]] = defaultdict(list)
    for one in absent if strangers else []:
        for word in _words(" ".join([one.key, one.name, *one.ids])):
            by_word[word].append(one)
    problems = []
    for student, who, step in strangers:
        alike = [by_word[word] for word in _words(who) if len(by_word[word]) <= MOST_SUGGESTIONS]
        rows = list(dict.fromkeys(row for rows in alike for row in rows))
        perhaps = f" It may be {_describe(rows, ' or ')}." if rows else ""
        what = f"{who} matches nobody in the gradebook, and is not in upload.csv.{perhaps}"
        problems.append(Problem(student, what, step, blocks=True))
    return problems


def _words(text: str) -> list[str]:
    return list(dict.fromkeys(re.findall(r"[^\W_]{3,}", re.sub(r"@\S+", "", name_form(text)))))

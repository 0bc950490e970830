"""A question whose answer is a number, maybe on a data set of the student's own."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from autograder.authoring import Number, Variant
from autograder.building.keys.number_pool import Pool, accepted_range, draw_pool, middle_of
from autograder.building.kinds.base import FileQuestion, new_cell
from autograder.building.source.composition import OWN_DATA
from autograder.building.source.data_files import npz_bytes
from autograder.building.source.loading import running, working_in
from autograder.building.workbench import Workbench
from autograder.checking import own_data
from autograder.checking.calling.call_plan import CallPlan
from autograder.checking.diagnosis.hints import RESERVED
from autograder.checking.judging.numeric import OTHER_DATA, Range, holds, mistake_for
from autograder.checking.key import Key, Mistake
from autograder.checking.values.plain import is_tensor
from autograder.edition import HandoutCell
from autograder.errors import Fault, Faults
from autograder.files import PACKAGE

STUDENT_ID = "student_id"
ID_CELL = "student-id"
ID_PROMPT = (
    "Some of the data below are yours alone. Put your student id in the next cell, in quotes, and "
    "run it. Do not change it afterwards: your answers are checked against the data of this id."
)
ID_STUB = f"{STUDENT_ID} = ..."
SOLUTION_ID = "solution"
ID_SOLVED = f'{STUDENT_ID} = "{SOLUTION_ID}"'
OTHER_DATA_HINT = (
    "This number is right for another data set, but not for that of your id. If you changed "
    "`student_id` after you found it, tell the staff."
)
MOST_SHARED = 0.25  # of the data sets, that one number may be right for


@dataclass(frozen=True, kw_only=True)
class NumberQuestion(FileQuestion):
    DECLARATION = Number
    JUDGED_AS = "number"

    declaration: Number

    @contextmanager
    def _running(self) -> Iterator[None]:
        with running(self.file, self.line), working_in(self.source.file.parent):
            yield

    @cached_property
    def pool(self) -> Pool:
        """The data sets that it is asked about."""
        with self._running():
            return draw_pool(self.declaration)

    def _ranges_of(self, variant: Variant) -> list[Range]:
        with self._running():
            return [accepted_range(self.declaration, variant.function, d) for d in self.pool.sets]

    @property
    def data_names(self) -> list[str]:
        return [self.name + OWN_DATA] if self.declaration.data else []

    @property
    def variables(self) -> list[str]:
        return [self.name, STUDENT_ID, *self.data_names] if self.data_names else [self.name]

    def sample_data(self) -> dict[str, Any]:
        return {
            name: {key: own_data.copy_of(array) for key, array in self.pool.practice.items()}
            for name in self.data_names
        }

    @property
    def stated_tolerance(self) -> float | None:
        """A student who rounds must know how far they may."""
        return None if self.pool.is_range else self.declaration.tolerance

    def stub(self, bench: Workbench) -> str:
        stub = f"{self.name} = ...  # a number"
        if self.stated_tolerance:
            stub += f", to within {100 * self.stated_tolerance:g}%"
        return stub

    def shared_cells(self) -> list[HandoutCell]:
        if not self.data_names:
            return []
        return [
            new_cell("markdown", ID_PROMPT, "lesson"),
            HandoutCell("code", ID_STUB, ID_CELL, "lesson"),
        ]

    def cells(self, bench: Workbench) -> list[HandoutCell]:
        cells = super().cells(bench)
        if self.data_names:
            cells.insert(1, HandoutCell("code", self.data_cell(), f"data-{self.name}", "lesson"))
        return cells

    def data_cell(self) -> str:
        [variable] = self.data_names
        return "\n".join([
            "from own_data import own_data",
            "",
            f'{variable} = own_data("{self.name}", {STUDENT_ID}, stamp="{self.pool.stamp}")',
            *(f'{key} = {variable}["{key}"]' for key in self.pool.practice),
        ])  # fmt: skip

    def data_files(self) -> dict[str, bytes]:
        if not self.data_names:
            return {}
        arrays = {
            own_data.member(index, key, is_tensor(array)): array
            for index, one in enumerate([*self.pool.sets, self.pool.practice])
            for key, array in one.items()
        }
        about = {"stamp": self.pool.stamp, "variants": len(self.pool.sets)}
        with self._running():
            data_sets = npz_bytes(arrays | about)
        return {
            own_data.LOADER: (PACKAGE / "checking" / own_data.LOADER).read_bytes(),
            f"{own_data.FOLDER}/{self.name}.npz": data_sets,
        }

    def solution(self, bench: Workbench) -> dict[str, str]:
        variant = own_data.variant_of(self.name, SOLUTION_ID, len(self.pool.sets))
        answer = {self.name: f"{self.name} = {middle_of(self.pool.answers[variant])!r}"}
        if not self.data_names:
            return answer
        return {STUDENT_ID: ID_SOLVED, self.name + OWN_DATA: self.data_cell()} | answer

    def solved_cells(self, bench: Workbench) -> dict[str, str]:
        return super().solved_cells(bench) | {ID_CELL: ID_SOLVED}

    def guesses(self, bench: Workbench) -> list[str]:
        right = self.solution(bench)[self.name]
        return [f"{right} * {factor}" for factor in (0.5, 2, 10, -1)]

    def record(self, bench: Workbench, seed: str, faults: Faults) -> Key:
        if self.pool.needs_tolerance and not self.declaration.tolerance:
            faults.append(
                self.fault("say how near an answer must be, as with `tolerance=0.01` for 1%.")
            )
        slips, mistakes = {}, []
        for slip in self.declaration.mistakes:
            with faults.noting():
                slips[slip.function.__name__] = self._ranges_of(slip)
                mistakes.append(Mistake(slip.function.__name__, slip.hint, [], share=slip.share))
        if self.data_names:
            mistakes.append(Mistake(OTHER_DATA, OTHER_DATA_HINT, []))
        return Key(
            plan=CallPlan.of_variables(self.JUDGED_AS, self.variables),
            expected=[],
            mistakes=mistakes,
            fields=[],
            tolerance=self.stated_tolerance,
            form={"stamp": self.pool.stamp} if self.data_names else {},
            secret={"answers": self.pool.answers, "mistakes": slips},
        )

    def prove(self, bench: Workbench, key: Key, seed: str) -> Iterator[Fault]:
        with self._running():
            again, answers = draw_pool(self.declaration), self.pool.answers
        if (again.stamp, again.answers) != (self.pool.stamp, answers):
            yield self.fault(
                "it differs from run to run. Draw every random number in `data`, from its `rng`."
            )
            return
        # The number that is right most often is the low end of some range.
        shared = max(sum(holds(one, low) for one in answers) for low, _ in answers)
        if self.data_names and shared > MOST_SHARED * len(answers):
            yield self.fault(
                f"one number is right for {shared} of the {len(answers)} data sets, so a "
                "classmate's would often do. Make the data vary more, or narrow what is accepted."
            )
        for name, ranges in key.secret["mistakes"].items():
            if text := _fault_in_mistake(key, name, list(map(middle_of, ranges))):
                yield self.source.fault(f"the mistake `{name}` {text}", name)
        for variant in self.declaration.alternatives:
            if not all(map(holds, answers, map(middle_of, self._ranges_of(variant)))):
                name = variant.function.__name__
                text = f"the alternative `{name}` fails. Widen the `tolerance`."
                yield self.source.fault(text, name)

    def given_away(self, key: Key, text: str) -> str:
        """A figure in `text` that is a fixed answer, rounded to three digits or more."""
        if len(key.secret["answers"]) > 1:
            return ""
        [accepted] = key.secret["answers"]
        for written in re.findall(r"(?<![\w.])\d+(?:\.\d+)?(?:e-?\d+)?", text):
            digits = len(re.sub(r"e.*|\D", "", written).strip("0"))
            if digits >= 3 and float(written) == float(f"{abs(sum(accepted)) / 2:.{digits}g}"):
                return str(written)
        return ""


def _fault_in_mistake(key: Key, name: str, values: list[float]) -> str:
    """`values` are what the mistake gives on each data set."""
    named = [mistake_for(key, index, value) == name for index, value in enumerate(values)]
    if name in (*RESERVED, OTHER_DATA):
        return "needs a name that no general diagnosis has."
    if sum(map(holds, key.secret["answers"], values)) > MOST_SHARED * len(values):
        return "passes. Narrow what is accepted, or change the question."
    if sum(named) < len(named) / 2:
        return "gives the same number as an earlier one. Keep one."
    return ""


KIND = NumberQuestion

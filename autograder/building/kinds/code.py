"""A function or a class to write. keys/ records its key, and proofs/ proves it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

from autograder.authoring import Exercise
from autograder.building.keys.exercise_key import record_exercise, record_listed
from autograder.building.kinds.base import FileQuestion, fold
from autograder.building.proofs.key_proof import ExerciseProof
from autograder.building.proofs.timing import too_slow
from autograder.building.proofs.weaknesses import find_weaknesses, weaknesses_of_the_seed
from autograder.building.source.yaml_settings import require_known
from autograder.building.workbench import Workbench
from autograder.checking.calling.inspection import is_unwritten
from autograder.checking.key import Key
from autograder.edition import Check, Handout
from autograder.errors import Fault, Faults, UserError, refuse

RULED_OUT = "**Ruled out{where}** (the check notices, and gives no points):"
MOST_RULES_SHOWN = 6


@dataclass(frozen=True, kw_only=True)
class CodeQuestion(FileQuestion):
    DECLARATION = Exercise
    JUDGED_AS = "code"
    HEADING = "Exercise"
    COUNTED_AS = "exercise"
    ADVICE = "exercises"

    declaration: Exercise

    def check_source(self, faults: Faults) -> None:
        exercise, stub = self.declaration, ""
        replaced = [variant.replaces for variant in exercise.mistakes + exercise.alternatives]
        with self.source.placing():
            if not (self.is_function or exercise.uses):
                raise UserError("give either a reference function, or a name with `uses`.")
            require_known([*replaced, *exercise.rules_for], exercise.functions, "function")
        starter = exercise.starter_code
        if starter and is_unwritten(starter.function):  # it only adds comments to the stub
            exercise.mistakes.remove(starter)
        if self.is_function:
            with faults.noting():
                stub = self.source.stub(self.name, starter.function.__name__ if starter else "")
        self.note_markers(faults, stub)

    @property
    def variables(self) -> list[str]:
        return self.declaration.functions

    @property
    def uses(self) -> Sequence[str]:
        return self.declaration.uses

    @property
    def is_function(self) -> bool:
        """An exercise may instead only try earlier ones together."""
        return not isinstance(self.declaration.reference, str)

    @property
    def quiz_exercise(self) -> Exercise:
        return self.declaration

    def rules(self) -> list[str]:
        rules_out, allows = self.declaration.rules_out, self.declaration.allows
        if not rules_out:
            return []
        routines = ", ".join(f"`{rule}`" for rule in rules_out)
        watched = " and ".join(f"`{name}`" for name in self.declaration.rules_for)
        label = RULED_OUT.format(where=f" inside {watched}" if watched else "")
        if len(rules_out) > MOST_RULES_SHOWN:
            rules = [f"{label} library routines that do the work.", fold("Which?", routines)]
        else:
            rules = [f"{label} {routines}."]
        if allows:
            allowed = ", ".join(f"`{name}`" for name in allows)
            rules.append(fold("What may I still use?", allowed))
        return rules

    def stub(self, bench: Workbench) -> str:
        return bench.stub(self.name) if self.is_function else ""

    def solution(self, bench: Workbench) -> dict[str, str]:
        return {name: bench.reference(name) for name in self.variables}

    def made_up_answer(self, bench: Workbench, skill: float, rng: Random) -> str:
        # Nobody would write the course's own comments word for word.
        return re.sub(r"(?m)^ *#.*\n|  # .*", "", self._made_up_code(bench, skill, rng))

    def _made_up_code(self, bench: Workbench, skill: float, rng: Random) -> str:
        exercise, reference = self.declaration, bench.reference(self.name)
        if rng.random() < skill or not exercise.mistakes:
            variant = rng.choice([None, *exercise.alternatives])
            return bench.variant(self.name, variant) if variant else reference
        if "return " in reference and rng.random() < 0.2:
            return _with_unlisted_slip(reference, rng)
        # Classes share a few misunderstandings, and each file lists the commonest first.
        weights = [1 / rank**1.5 for rank in range(1, len(exercise.mistakes) + 1)]
        return bench.variant(self.name, rng.choices(exercise.mistakes, weights)[0])

    def faults_before_recording(self, bench: Workbench, seed: str) -> Iterable[Fault]:
        return too_slow(bench, self.name, seed)

    def record(self, bench: Workbench, seed: str, faults: Faults) -> Key:
        return record_exercise(bench, self.name, seed, faults)

    def prove(self, bench: Workbench, key: Key, seed: str) -> Iterable[Fault]:
        return ExerciseProof(bench, key, seed).run()

    def weaknesses(self, bench: Workbench, key: Key) -> Iterable[Fault]:
        return find_weaknesses(bench, key)

    def prove_again(
        self, bench: Workbench, public: Key, seed: str, faults: Faults
    ) -> Iterable[Fault]:
        refuse(self.faults_before_recording(bench, seed))
        key = record_listed(bench, self.name, seed, faults, public)
        faults += ExerciseProof(bench, key, seed).run(public_is_proven=True)
        return [] if faults else weaknesses_of_the_seed(bench, key)

    @classmethod
    def frozen_check(cls, key: Key, stored_as: str, shown: str) -> Check:
        # A case's rule is worded as a hint, which may be mended, so such rules are only counted.
        tested = {call.rule for call in key.plan.calls if call.rule}
        rules = [*key.plan.rules_out, *(f"tested rule {count}" for count in range(len(tested)))]
        return Check(key=stored_as, shown=shown, rules=rules, allows=list(key.plan.allows))

    @classmethod
    def rests_on(cls, handout: Handout, files: dict[str, str]) -> list[object]:
        """A function is given its inputs, and its reference can open nothing but data/."""
        return [{name: one for name, one in files.items() if name.startswith("data/")}]


def _with_unlisted_slip(reference: str, rng: Random) -> str:
    before, _, result = reference.rpartition("return ")
    endings = [
        f"print({result})",
        f"retrun {result}",
        "return result",
        f"return abs({result}) ** 0.5",
    ]
    return before + rng.choice(endings)


KIND = CodeQuestion

"""Choose the best confinement that passes the proof on this machine, and never none."""

from collections.abc import Iterable
from pathlib import Path

from autograder.errors import UserError
from autograder.files import PACKAGE
from autograder.sandbox.confinement import availability, confinements
from autograder.sandbox.confinement.confinements import Confinement
from autograder.sandbox.host.probe import prove_confinement
from autograder.sandbox.host.supervisor import Sandbox
from autograder.sandbox.limits import Limits


class SandboxChoice:
    """The likeliest sandbox starts at once, so that it can warm up before it is proven."""

    def __init__(
        self, private: Iterable[Path], limits: Limits, confined: bool = True, as_user: bool = False
    ) -> None:
        hidden = [str(path.resolve()) for path in (PACKAGE, *private)]
        self._limits, self._confined = limits, confined
        kinds = confinements.for_this_system(as_user) if confined else [Confinement]
        self._untried = (kind(hidden) for kind in kinds)
        self.refused: dict[str, str] = {}  # why each better confinement is not used, by its name
        self.shown: list[str] = []  # what the probe was refused
        self._sandbox = self._open_next()

    def _open_next(self) -> Sandbox | None:
        for confinement in self._untried:
            if not (obstacle := confinement.obstacle()):
                return Sandbox(confinement, self._limits)
            self.refused[confinement.name] = obstacle
        return None

    def warm_up_for(self, imports: str) -> None:
        if self._sandbox:
            self._sandbox.warm_up_for(imports)

    def proven(self) -> Sandbox:
        """Raises UserError, with each cause and the next step, if no confinement passes."""
        while sandbox := self._sandbox:
            try:
                self.shown = prove_confinement(sandbox)
                return sandbox
            except UserError as error:
                if not self._confined:
                    raise
                self.refused[sandbox.confinement.name] = str(error)
            self.close()
            self._sandbox = self._open_next()
        causes = "".join(f"  {name}: {cause}\n" for name, cause in self.refused.items())
        raise UserError(
            f"Nothing can confine students' code on this machine.\n{causes}"
            f"Next step: {availability.next_step()}"
        )

    def close(self) -> None:
        if self._sandbox:
            self._sandbox.close()
        self._sandbox = None

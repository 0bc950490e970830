"""Put a student's functions through a call plan."""

import contextlib
import functools
import itertools
import warnings
from collections.abc import Callable, Sequence
from types import CodeType
from typing import Any

import numpy as np

from ..values.labelled import pandas_kind
from ..values.plain import MAX_ENTRIES, Opaque, decode, encode, is_tensor, to_native, to_plain
from . import clues, inspection, lending
from .call_plan import Attempt, Call, Callbacks, CallPlan, Outcome
from .inspection import Function
from .shortcuts import Watch
from .variables import is_unanswered, read_variables

# Runs one labelled call. The sandbox's guard adds the limits.
Guard = Callable[[str, Callable[[], Outcome]], Outcome]
# For each call, copies of its arguments that are decoded already. An attempt uses them up.
Prepared = Sequence[list[list[Any]]]


class NothingReturned(Exception):
    def __init__(self, function: str) -> None:
        super().__init__(f"`{function}` returned None")


def unguarded(label: str, call: Callable[[], Outcome]) -> Outcome:
    return call()


def prepare(plan: CallPlan) -> Prepared:
    """Do now, for a process that will be forked, what each fork's attempt would begin with."""
    for source in plan.drivers.values():
        compiled(source)
    copies = 2 if plan.helpers else 1
    return [[_arguments_of(call) for _ in range(copies)] for call in plan.calls]


def _arguments_of(call: Call) -> list[Any]:
    arguments: list[Any] = decode(list(call.arguments.values()), tensors=True)
    return arguments


@functools.lru_cache(512)
def compiled(source: str) -> CodeType:
    """A driver or a cell, which is run many times."""
    return compile(source, "<string>", "exec")


def attempt(
    plan: CallPlan, namespace: dict[str, Any], guard: Guard = unguarded, prepared: Prepared = ()
) -> Attempt:
    # Edge cases provoke warnings. Those would bury the verdict, or be errors in some notebooks.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return _attempt(plan, namespace, guard, prepared)


def _attempt(
    plan: CallPlan, namespace: dict[str, Any], guard: Guard, prepared: Prepared
) -> Attempt:
    if plan.reads_variables:
        if is_unanswered(namespace.get(plan.name)):
            return Attempt(unwritten=[plan.name])
        return Attempt([guard("0", functools.partial(_read, plan, namespace))])
    unwritten = [name for name in plan.functions if inspection.is_unwritten(namespace.get(name))]
    if unwritten:
        reused = [name for name in unwritten if name in namespace and not callable(namespace[name])]
        return Attempt(unwritten=unwritten, reused=reused)
    own = _Caller(plan, namespace, guard)
    helped = _Caller(plan, namespace, guard, helped=True) if plan.helpers else None
    # Each case is done with before the next, so that no public call follows a hidden one.
    for index in range(len(plan.calls)):
        for caller in filter(None, (own, helped)):
            caller.run(index, prepared[index] if prepared else [])
    own.seen.helped = helped.seen if helped else None
    return own.seen


def _read(plan: CallPlan, namespace: dict[str, Any]) -> Outcome:
    try:
        return read_variables(plan, namespace)
    except Exception as error:
        return failure(error, namespace)


def handed_over(
    plan: CallPlan, name: str, function: Function, limit: int = 50 * MAX_ENTRIES
) -> Any:
    """A student's function or class, as a driver or a figure gets it."""
    callbacks = plan.callbacks.get(name)
    if not plan.unadapted:
        return adapted(name, function, callbacks, limit)
    if isinstance(function, type) or not callbacks:
        return function

    def call(*arguments: Any, **named: Any) -> Any:
        given, named = wrap_callbacks(list(arguments), named, callbacks, _taking_names)
        return function(*given, **named)

    return call


def adapted(
    name: str, function: Function, callbacks: Callbacks | None = None, limit: int = 50 * MAX_ENTRIES
) -> Function:
    """`function` gets copies of arrays, and any right form of a numeric result will do.

    Each of its `callbacks` takes the docstring's argument names, whatever its own are.
    """

    def call(*arguments: Any, **named: Any) -> Any:
        given = wrap_callbacks(
            [_copied(argument) for argument in arguments],
            {key: _copied(argument) for key, argument in named.items()},
            callbacks or {},
            _taking_names,
        )
        result = function(*given[0], **given[1])
        if result is None:
            raise NothingReturned(name)
        tensors = any(map(is_tensor, (*arguments, *named.values())))
        return to_native(to_plain(result, limit), tensors)

    return call


def wrap_callbacks(
    arguments: list[Any],
    named: dict[str, Any],
    callbacks: Callbacks,
    wrap: Callable[[Function, list[str]], Function],
) -> tuple[list[Any], dict[str, Any]]:
    """Replace each callback among a call's arguments by `wrap(callback, its parameters)`."""
    for name, callback in callbacks.items():
        position, parameters = callback["position"], callback["parameters"]
        if callable(named.get(name)):
            named[name] = wrap(named[name], parameters)
        elif position < len(arguments) and callable(arguments[position]):
            arguments[position] = wrap(arguments[position], parameters)
    return arguments, named


def _taking_names(callback: Function, parameters: list[str]) -> Function:
    def call(*arguments: Any, **named: Any) -> Any:
        rest = itertools.takewhile(named.__contains__, parameters[len(arguments) :])
        by_name = [named.pop(name) for name in rest]
        return callback(*arguments, *by_name, **named)

    return call


def _copied(argument: Any) -> Any:
    if type(argument) in (list, tuple):
        return type(argument)(map(_copied, argument))
    if type(argument) is dict:
        return {key: _copied(item) for key, item in argument.items()}
    if is_tensor(argument):
        return argument.detach().clone()
    return (
        argument.copy() if isinstance(argument, np.ndarray) or pandas_kind(argument) else argument
    )


def failure(error: BaseException, namespace: dict[str, Any]) -> Outcome:
    # torch reports a failed allocation as a RuntimeError.
    if isinstance(error, MemoryError) or "DefaultCPUAllocator" in str(error):
        return Outcome(stop="memory")
    missing = error.name if isinstance(error, ModuleNotFoundError | NameError) else ""
    line = inspection.own_line(error, namespace)
    return Outcome(None, type(error).__name__, str(error)[:500], line, missing or "")


class _Caller:
    def __init__(
        self, plan: CallPlan, namespace: dict[str, Any], guard: Guard, helped: bool = False
    ) -> None:
        self.helped = helped
        self.plan, self.namespace, self.guard = plan, namespace, guard
        self.functions = {name: namespace[name] for name in plan.functions}
        self.watch = Watch(plan.rules_out, plan.allows)
        self.seen = Attempt(shortcuts=self.watch.broken)
        self.drivers: dict[str, Any] = {}
        self._inspect()

    def _inspect(self) -> None:
        for name, function in self.functions.items():
            parameters = self.plan.functions[name]
            if inspection.changed_signature(function, parameters):
                self.seen.changed_signatures.append(name)
            self.seen.outside_variables += inspection.outside_variables(function)
            self.seen.unused_arguments += clues.unused_arguments(function, parameters)
            self.seen.suspect_routines += clues.suspect_routines(function)

    def run(self, index: int, unused_copies: list[list[Any]]) -> None:
        label = f"{index} helped" if self.helped else str(index)
        call = functools.partial(self._make, self.plan.calls[index], unused_copies)
        self.seen.outcomes.append(self.guard(label, call))

    def _make(self, call: Call, unused_copies: list[list[Any]]) -> Outcome:
        arguments = unused_copies.pop() if unused_copies else _arguments_of(call)
        with self._lending(call):
            outcome = self._invoke(call, arguments)
        if not (call.driver or call.hidden):
            for (name, before), after in zip(call.arguments.items(), arguments, strict=True):
                if name not in self.seen.changed_arguments and _differs(before, after):
                    self.seen.changed_arguments.append(name)
        return outcome

    def _lending(self, call: Call) -> contextlib.AbstractContextManager[None]:
        if not self.helped:
            return contextlib.nullcontext()
        lenders: Any = {
            name: functools.partial(lending.lender, parameters=names, recorded=call.lent[name])
            for name, names in self.plan.helpers.items()
        }
        return lending.replacing(self.functions[self.plan.name], self.namespace, lenders)

    def _invoke(self, call: Call, arguments: list[Any]) -> Outcome:
        try:
            if call.driver:
                value = to_plain(self._drive(self._driver(call.driver), arguments))
            else:
                value = to_plain(self._watched(self.plan.name, *arguments))
        except NothingReturned:
            return Outcome(None)
        except (Exception, SystemExit) as error:
            if any(kind.__name__ == call.raises for kind in type(error).__mro__):
                return Outcome(f"raises {call.raises}")
            return failure(error, self.namespace)
        # The right exception is recorded as text, which no returned text may pass for.
        return Outcome(Opaque(repr(value)) if call.raises and isinstance(value, str) else value)

    def _drive(self, driver: Function, arguments: list[Any]) -> Any:
        # A class's methods run whenever the driver likes, so all of such a driver is watched.
        classes = [one for one in self.functions.values() if isinstance(one, type)]
        functions = [
            handed_over(self.plan, name, self._for_driver(name), MAX_ENTRIES)
            for name in self.functions
        ]
        drive = functools.partial(driver, *functions, *arguments)
        return self.watch.call(classes[0], drive) if classes else drive()

    def _for_driver(self, name: str) -> Function:
        function: Function = self.functions[name]
        is_ruled = self.plan.rules_out and name in (self.plan.rules_for or self.functions)
        if isinstance(function, type) or not is_ruled:
            return function
        return functools.update_wrapper(
            functools.partial(self._watched, name), function, updated=()
        )

    def _watched(self, name: str, /, *arguments: Any, **named: Any) -> Any:
        function = self.functions[name]
        return self.watch.call(function, lambda: function(*arguments, **named))

    def _driver(self, name: str) -> Function:
        if name not in self.drivers:
            exec(compiled(self.plan.drivers[name]), self.drivers)
        return self.drivers[name]


def _differs(before: Any, after: Any) -> bool:
    try:
        is_generator = isinstance(before, dict) and "generator" in before  # drawing is its use
        return not is_generator and bool(encode(after) != before)
    except TypeError:  # the call put something strange into a list
        return True

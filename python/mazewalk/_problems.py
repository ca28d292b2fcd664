"""Judge problems: answers, test files, and the smallest input that a solution gets wrong."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, SupportsIndex, TypeAlias, overload

from . import _native
from ._errors import Undecided
from ._limits import Limits, limits_of, refuse_unknown
from ._values import encoded, whole, whole_or_none

if TYPE_CHECKING:
    from typing_extensions import Unpack

ProblemLike: TypeAlias = "str | os.PathLike[str]"

_MOST_TRIES = 2000


class JudgeTest(NamedTuple):
    """One input, the output of a right solution, and the kind of its cases."""

    name: str
    input: str
    output: str


class Finding(NamedTuple):
    """A smallest input that a solution gets wrong. `fault` is such as "wrong answer" or "crash"."""

    fault: str
    input: str
    printed: str
    expected: str


def problems() -> dict[str, str]:
    """The title of each problem that comes with the package, by its name."""
    return dict(_native.problems())


def problem(name: str) -> str:
    """The file of one of those problems, to copy."""
    return _native.Problem.named(name).text()


@overload
def judge(
    text: str | bytes, *, format: Literal["bone", "tom"] | None = None, **limits: Unpack[Limits]
) -> list[bool]: ...
@overload
def judge(text: str | bytes, *, problem: ProblemLike, **limits: Unpack[Limits]) -> list[str]: ...
def judge(
    text: str | bytes,
    *,
    format: Literal["bone", "tom"] | None = None,
    problem: ProblemLike | None = None,
    **limits: Unpack[Limits],
) -> list[bool] | list[str]:
    """YES or NO for each case of a batch of `bone` or `tom`. The content tells which, unless `format` does.

    With `problem`, a name from `problems()` or the path of a problem file, it gives each case's output as text.

    The limits count for each case. If one cuts any short, `Undecided` has all the `answers`.
    """
    refuse_unknown(limits, Limits.__optional_keys__)
    began, seconds = time.monotonic(), limits.get("time_limit")
    answers: list[bool | None] | list[str | None]
    if problem is None:
        answers = _native.judge(limits_of(limits), encoded(text), format)
        if None not in answers:
            return [answer is True for answer in answers]
    elif format is not None:
        raise ValueError("give format or problem, not both")
    else:
        answers = outputs = _load(problem).judge(limits_of(limits), encoded(text))
        if None not in outputs:
            return [output for output in outputs if output is not None]
    # A verdict does not say which limit it met.
    stopped = "time" if seconds is not None and time.monotonic() - began >= seconds else "memory"
    error = Undecided(f"a limit came first in {answers.count(None)} of {len(answers)} cases", stopped)
    error.answers = answers
    raise error


def generate_tests(problem: ProblemLike, *, seed: SupportsIndex = 0) -> Iterator[JudgeTest]:
    """The tests that `mazewalk gen tests` writes, from small cases to slow ones."""
    inputs = _load(problem).inputs(whole("seed", seed), False, None)
    return (JudgeTest(one.name(), one.text(), one.output()) for one in inputs)


def stress(
    solution: Callable[[str], str],
    problem: ProblemLike,
    *,
    seed: SupportsIndex = 0,
    max_side: SupportsIndex | None = None,
) -> Finding | None:
    """A smallest input that a function from the input's text to the output's gets wrong, or None if it passes.

    The function runs in this process and is not timed, so the inputs that only try its speed are left out.
    """

    def run(one: _native.JudgeInput) -> Finding | None:
        text = one.text()
        try:
            printed = solution(text)
        except Exception as error:  # noqa: BLE001
            return Finding("crash", text, repr(error), one.output())
        if not isinstance(printed, str):
            raise TypeError(f"the solution must return its output as text, not {printed!r}")
        fault = one.check(printed)
        return None if fault is None else Finding(fault, text, printed, one.output())

    def shrunk(one: _native.JudgeInput, first: Finding) -> Finding:
        found = [first]

        def fails(smaller: _native.JudgeInput) -> bool:
            finding = run(smaller)
            if finding is not None and finding.fault == first.fault:
                found[0] = finding
            return found[0] is finding

        one.shrink(fails, _MOST_TRIES)
        return found[0]

    for one in _load(problem).inputs(whole("seed", seed), True, whole_or_none("max_side", max_side, least=1, bits=32)):
        if not one.is_heavy() and (finding := run(one)):
            return shrunk(one, finding)
    return None


def _load(problem: ProblemLike) -> _native.Problem:
    if isinstance(problem, str) and (problem in problems() or not (os.path.exists(problem) or "." in problem)):
        return _native.Problem.named(problem)
    return _native.Problem(os.fspath(problem), Path(problem).read_bytes())

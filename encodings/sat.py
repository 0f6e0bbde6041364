"""The one typed wrapper around python-sat."""

import signal
from collections.abc import Iterable, Sequence
from typing import NoReturn, Self

import pysolvers
from pysat import solvers

from qfish.game.errors import InputError

Clause = Sequence[int]

# Kissat is left out on purpose: it ignores assumptions, and so answers wrongly.
_BACK_ENDS = {"minisat22": solvers.Minisat22, "glucose4": solvers.Glucose4, "cadical195": solvers.Cadical195}
SOLVERS = tuple(_BACK_ENDS)
DEFAULT_SOLVER = "minisat22"


def check_solver(name: str) -> None:
    if name not in _BACK_ENDS:
        raise InputError(f"unknown solver {name!r}: choose from {', '.join(SOLVERS)}")


class Sat:
    """An incremental solver. It belongs to one thread, and is of no more use once a call has been interrupted."""

    def __init__(
        self, clauses: Iterable[Clause] = (), back_end: str = DEFAULT_SOLVER, with_proof: bool = False
    ) -> None:
        check_solver(back_end)
        self._solver = _BACK_ENDS[back_end](bootstrap_with=clauses, **({"with_proof": True} if with_proof else {}))
        self.calls = 0
        self.closed = False

    def add(self, clause: Clause) -> None:
        self._solver.add_clause(clause)

    def solve(self, assumptions: Iterable[int] = ()) -> bool:
        try:
            return bool(self._solver.solve(self._prepare(assumptions)))
        except pysolvers.error:
            self._interrupted()

    def solve_within(self, conflicts: int, assumptions: Iterable[int] = ()) -> bool | None:
        """As `solve`, but None if the solver meets that many conflicts before it knows."""
        self._solver.conf_budget(conflicts)
        try:
            verdict: bool | None = self._solver.solve_limited(self._prepare(assumptions))
        except pysolvers.error:
            self._interrupted()
        return verdict

    def model(self) -> list[int]:
        """After a satisfiable call: variable v, or its negation, at index v - 1."""
        model: list[int] = self._solver.get_model()
        return model

    def core(self) -> list[int]:
        """After an unsatisfiable call: assumptions that cannot all hold. Not minimal, and it varies by back end."""
        return self._solver.get_core() or []

    def proof(self) -> list[str]:
        """After an unsatisfiable call without assumptions: the DRAT lines, down to the empty clause."""
        lines = [line.strip() for line in self._solver.get_proof()]
        return lines if lines[-1:] == ["0"] else [*lines, "0"]

    def close(self) -> None:
        self._solver.delete()
        self.closed = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _prepare(self, assumptions: Iterable[int]) -> list[int]:
        if self.closed:
            raise RuntimeError("this solver is closed")  # python-sat would return None, which reads as "no"
        self.calls += 1
        return list(dict.fromkeys(assumptions))  # a repeated assumption corrupts Glucose's memory

    def _interrupted(self) -> NoReturn:
        """python-sat reports Ctrl-C as its own error, and leaves its handler in place and the signal blocked."""
        self.closed = True
        signal.signal(signal.SIGINT, signal.getsignal(signal.SIGINT) or signal.default_int_handler)
        if hasattr(signal, "pthread_sigmask"):
            signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
        raise KeyboardInterrupt from None


def refutation(clauses: Iterable[Clause]) -> list[str] | None:
    """The lines of a DRAT proof that the clauses are unsatisfiable, or None if they are satisfiable."""
    with Sat(clauses, "glucose4", with_proof=True) as sat:  # minisat22 writes no proofs
        return None if sat.solve() else sat.proof()

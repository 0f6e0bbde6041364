"""The names of the SAT back ends, for the layers that know nothing else of SAT."""

from qfish.encodings.sat import DEFAULT_SOLVER, SOLVERS, check_solver

__all__ = ["DEFAULT_SOLVER", "SOLVERS", "check_solver"]

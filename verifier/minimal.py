"""Shrinking a set of clues to one from which none can be dropped."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")


def minimal_subset(clues: Sequence[T], suffices: Callable[[list[T]], bool]) -> list[T]:
    """A minimal subset that `suffices`, in order, with earlier clues preferred.

    All of `clues` must suffice, and so must every superset of a set that does. This is Junker's QuickXplain, which
    needs about k log n tests to find k clues among n.
    """

    def needed(kept: list[T], candidates: list[T], just_grew: bool) -> list[T]:
        if just_grew and suffices(kept):
            return []
        if len(candidates) <= 1:
            return candidates
        middle = len(candidates) // 2
        late = needed(kept + candidates[:middle], candidates[middle:], True)
        return needed(kept + late, candidates[:middle], bool(late)) + late

    return needed([], list(clues), True)

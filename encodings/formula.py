"""Building a formula out of named variables and small numbers."""

from collections.abc import Sequence
from itertools import combinations, product

from qfish.game.tally import CARDS

Counter = list[int]  # a number in unary: its entry k - 1 is the literal for "at least k"


class Formula:
    """Clauses over named variables."""

    def __init__(self) -> None:
        self.names = ["always true"]
        self.true = 1
        self.clauses = [[self.true]]

    def variable(self, name: str) -> int:
        self.names.append(name)
        return len(self.names)

    def add(self, *literals: int) -> None:
        if self.true not in literals and not any(-literal in literals for literal in literals):
            self.clauses.append(
                [literal for literal in dict.fromkeys(literals) if literal != -self.true] or [-self.true]
            )

    def exactly_one(self, literals: Sequence[int]) -> None:
        self.add(*literals)
        for one, other in combinations(literals, 2):
            self.add(-one, -other)

    def both(self, one: int, other: int, name: str) -> int:
        both = self.variable(name)
        self.add(-both, one)
        self.add(-both, other)
        self.add(both, -one, -other)
        return both

    def counter(self, name: str, top: int) -> Counter:
        counter = [self.variable(f"{name} >= {count}") for count in range(1, top + 1)]
        for count in range(1, top):
            self.add(-counter[count], counter[count - 1])
        return counter

    def at_least(self, counter: Counter, count: int) -> int:
        return self.true if count <= 0 else counter[count - 1] if count <= len(counter) else -self.true

    def total(self, counters: Sequence[Counter], name: str) -> Counter:
        """Their sum, which may not pass four."""
        if len(counters) == 1:
            return counters[0]
        middle = len(counters) // 2
        left, right = self.total(counters[:middle], f"{name}, left"), self.total(counters[middle:], f"{name}, right")
        total = self.counter(name, CARDS)
        for some, more in product(range(CARDS + 1), repeat=2):
            if some + more <= CARDS + 1:
                self.add(-self.at_least(left, some), -self.at_least(right, more), self.at_least(total, some + more))
            if some + more < CARDS:
                self.add(self.at_least(left, some + 1), self.at_least(right, more + 1), -total[some + more])
        return total

    def stepped(self, before: Counter, when: int, step: int, name: str) -> Counter:
        """A counter that is `step` more than `before` if `when` holds, and otherwise the same."""
        after = self.counter(name, len(before))
        for count, literal in enumerate(after, 1):
            for condition, source in ((when, self.at_least(before, count - step)), (-when, before[count - 1])):
                self.add(-condition, -source, literal)
                self.add(-condition, source, -literal)
        return after

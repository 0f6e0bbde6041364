"""A simulated game, for people and for programs."""

from collections.abc import Sequence

from qfish.formats.classic.json_log import log_record
from qfish.formats.classic.text_log import text_log
from qfish.game.classic.log import Log
from qfish.game.classic.progress import progress_after
from qfish.render.classic.verdict import outcome


def game_record(log: Log, levels: Sequence[str], seed: str) -> dict[str, object]:
    end = progress_after(log.header, log.events)
    result = {"seed": seed, "levels": list(levels), "books": end.book_counts, "winners": list(end.winners)}
    return log_record(log) | result


def game_text(log: Log, levels: Sequence[str], seed: str) -> str:
    end = progress_after(log.header, log.events)
    seats = ", ".join(f"{name} is {level}" for name, level in zip(log.header.players, levels, strict=True))
    books = ", ".join(f"{name} {count}" for name, count in end.book_counts.items())
    return f"# Seed {seed!r}: {seats}\n{text_log(log)}# {outcome(end.winners)}. Books: {books}\n"

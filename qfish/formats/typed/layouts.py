"""Tables that are not one turn a line: with other columns, laid sideways, or with several turns on a line."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import combinations, product

from qfish.formats.cells import DELIMITERS, MODULE_VOCABULARY, Vocabulary, bare, fields, symbols
from qfish.formats.headings import sounds_like_a_title, taken_as
from qfish.formats.numbering import is_counting
from qfish.formats.text import Line
from qfish.formats.typed.rows import Row, natural_split
from qfish.formats.typed.titles import check_holds_no_turn
from qfish.game.errors import InputError
from qfish.game.limits import MAX_TURNS, PUZZLE_PLAYERS, check_count
from qfish.game.names import name_key
from qfish.game.words import listed, numbered

_SIDE_TITLE = re.compile(r"notes?|comments?|remarks?|asker|round|time(?:stamp)?|date|done|checked", re.IGNORECASE)
_ROW_LABEL = re.compile(r"^[^:,;|\t]{1,30}:(?!.*:)")
_MARKED_NUMBER = re.compile(r"[0-9][):/.]")
_TOO_MANY_FOR_A_COLUMN = PUZZLE_PLAYERS[-1] + 2
_MOST_CELLS = 4 * MAX_TURNS + 100  # each turn with its number, and some titles


def check_size(lines: Sequence[Line]) -> None:
    """Refuse what is plainly past the turn limit before trying the many ways to split it."""
    separators = max(sum(line.text.strip(DELIMITERS + " ").count(mark) for line in lines) for mark in DELIMITERS)
    words = sum(len(line.text.split()) for line in lines)
    if len(lines) > _MOST_CELLS or words > 50 * _MOST_CELLS or (separators > 50 * _MOST_CELLS):
        check_count(_MOST_CELLS, MAX_TURNS, "turns")


def without_side_columns(lines: list[Line], notes: list[str]) -> list[Line]:
    """Less the columns that hold no fish: those titled as notes and the like, and numbers after the first column."""
    for delimiter in DELIMITERS:
        table = {line.number: fields(line.text, delimiter) for line in lines if line.text.count(delimiter) >= 3}
        wide = [cells for cells in table.values() if sum(map(bool, cells)) > 3]
        if (
            not wide
            or max(map(len, wide)) > 12
            or (2 * len(table) < len(lines) and not _SIDE_TITLE.fullmatch(wide[0][-1]))
        ):
            continue
        first = next(place for place, cell in enumerate(wide[0]) if cell)
        # Fish named by numbers can count up by chance: in a sideways table, or beside the real turn numbers.
        upright = (
            not is_counting([cell for cells in wide for cell in cells[first : first + 1]])
            if len(wide[0]) == 4
            else len(wide) > 4
        )
        side = [
            place
            for place, title in enumerate(wide[0])
            if _SIDE_TITLE.fullmatch(title)
            or (place > first and upright and is_counting([cells[place] for cells in wide if place < len(cells)]))
        ]
        if side:
            notes.append(f"{numbered('column', [place + 1 for place in side])} held no fish, and went unread")
            return [
                Line(line.number, _joined(table[line.number], side)) if line.number in table else line for line in lines
            ]
    return lines


def _joined(cells: list[str], left_out: list[int]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="").writerow(cell for place, cell in enumerate(cells) if place not in left_out)
    return text.getvalue()


def reshaped(lines: Sequence[Line], notes: list[str]) -> list[Row] | None:
    """The turns of a table that is sideways, or has several turns or one fish on each line. None if it is neither."""
    for titles in range(min(len(lines), 4)):
        body, found = lines[titles:], list[str]()
        if rows := _sideways(body, found) or _several_on_a_line(body, found) or _one_on_a_line(body, found):
            notes += found
            return [Row(line, [line.text]) for line in lines[:titles]] + rows
    return None


def without_labels(rows: list[Row], notes: list[str]) -> list[Row]:
    """Less any other way of numbering, such as `a)` or `1/20`, which would make a new fish of every line."""
    for column, words in product((0, 2), (1, 2)):
        shorter = [_without_words(row, column, words) for row in rows]
        before, after = ([row.keys[column] for row in table if len(row.cells) == 3] for table in (rows, shorter))
        labels = [whole.replace(fish, "", 1) for whole, fish in zip(before, after, strict=True)]
        enough = 2 if all(map(_MARKED_NUMBER.search, labels)) else _TOO_MANY_FOR_A_COLUMN
        if len(set(labels)) == len(labels) > enough and len(set(after)) <= _TOO_MANY_FOR_A_COLUMN:
            notes.append(f"the label at the {'end' if column else 'start'} of each line went unread")
            return shorter
    return rows


def _without_words(row: Row, column: int, words: int) -> Row:
    if len(row.cells) != 3:
        return row
    parts = row.cells[column].split(" ")
    fish = " ".join(parts[:-words] if column else parts[words:]) or row.cells[column]
    return Row(row.line, [*row.cells[:column], fish, *row.cells[column + 1 :]])


def stay_apart(groups: Iterable[Iterable[str]]) -> bool:
    """Whether these could be the three columns: but for one slip, they share no fish and none has too many."""
    sets = [{name_key(cell) for cell in group} for group in groups]
    shared = sum(len(one & other) for one, other in combinations(sets, 2))
    return shared <= 1 and min(map(len, sets)) <= 2 + 1 and max(map(len, sets)) <= PUZZLE_PLAYERS[-1] + 1


def _sideways(lines: Sequence[Line], notes: list[str]) -> list[Row] | None:
    if len(lines) > 10:
        return None
    rows = [Row(line, natural_split(_ROW_LABEL.sub("", line.text))) for line in lines]
    width = max(len(row.cells) for row in rows)
    body = [row for row in rows if 3 * len(row.cells) > 2 * width and not is_counting(row.cells)][-3:]
    if (
        len(body) != 3
        or sounds_like_a_title(body[0].line.text)
        or width <= 3
        or not stay_apart(row.cells[1:] for row in body)
    ):
        return None
    numbers = [row.line.number for row in body]
    if len({len(row.cells) for row in body}) > 1:
        lengths = listed(len(row.cells) for row in body)
        cause = f"{numbered('line', numbers)} look like a table laid sideways, but have {lengths} fish"
        raise InputError(cause, line=min(body, key=lambda row: len(row.cells)).line.number)
    notes.append(f"the table on {numbered('line', numbers)} was read sideways, one turn a column")
    turns = [list(cells) for cells in zip(*(row.cells for row in body), strict=True)]
    for row in rows:
        if row not in body and not is_counting(row.cells):
            check_holds_no_turn(row, Vocabulary(cell for row in body for cell in row.cells))
        if row not in body:
            notes.append(taken_as(row.line, "a title or header"))
    return [Row(Line(numbers[0], ", ".join(cells)), cells) for cells in turns]


def _several_on_a_line(lines: Sequence[Line], notes: list[str]) -> list[Row] | None:
    for split in (_between_delimiters, _between_spaces, _between_symbols):
        table = [split(line.text) for line in lines]
        cells = [cell for row in table for cell in row]
        if all(row and len(row) % 3 == 0 for row in table) and stay_apart(cells[place::3] for place in range(3)):
            notes.append("some lines were read as several turns, from left to right")
            return [
                Row(line, row[start : start + 3])
                for line, row in zip(lines, table, strict=True)
                for start in range(0, len(row), 3)
            ]
    return None


def _one_on_a_line(lines: Sequence[Line], notes: list[str]) -> list[Row] | None:
    cells = [bare(line.text) for line in lines]
    if len(cells) % 3 or len(cells) < 9 or any(len(_between_delimiters(cell)) > 1 for cell in cells):
        return None
    if not stay_apart(cells[place::3] for place in range(3)):
        return None
    notes.append("every three lines were read as one turn")
    return [Row(lines[start], cells[start : start + 3]) for start in range(0, len(cells), 3)]


def _between_delimiters(text: str) -> list[str]:
    return [cell for part in re.split(f"[{DELIMITERS}/]", text) if (cell := bare(part))]


def _between_spaces(text: str) -> list[str]:
    words = MODULE_VOCABULARY.words(text)
    may_be_pairs = len(words) == 6 and MODULE_VOCABULARY.count(words) < 6  # three names of two words each
    return [] if may_be_pairs else words


def _between_symbols(text: str) -> list[str]:
    groups = [[word] if word in MODULE_VOCABULARY else symbols(word) for word in MODULE_VOCABULARY.words(text)]
    return [symbol for group in groups for symbol in group] if all(len(group) % 3 == 0 for group in groups) else []

"""Answers, notes and presses as people write them. The puzzle's own names show where each name ends."""

import re
from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

from qfish.formats.cells import DELIMITERS, Vocabulary, bare, content_lines, fields
from qfish.formats.headings import is_column_title, sounds_like_a_title, taken_as
from qfish.formats.json_values import first_content, json_document
from qfish.formats.module_log import hands_in_braces
from qfish.formats.numbering import counts_up, number_prefix, without_numbers
from qfish.formats.puzzle_json import answer_from_json, hands_from_json, names_from_json
from qfish.formats.text import Line, excerpt, text_lines, within_limit, without_comments
from qfish.game.errors import InputError
from qfish.game.names import MODULE_FISH, Spellings, folded
from qfish.game.puzzle import Answer, Columns, Puzzle

_JSON_START = re.compile(r'\s*(?:\{\s*(?:"|$)|\[\s*(?:"|$))')
_LABELLED = re.compile(r"(.{1,210}?)(?::|=>?|->|→|\s[-–—]\s|\s(?:has|holds)\s)(.*)", re.IGNORECASE)
_TIMES = re.compile(r"(.{1,100}?)\s?(?:[x×*]\s?([1-9])|\(([1-9])\))|([1-9])\s?(?:[x×*]\s?|\s)(.{1,100})", re.IGNORECASE)
_SEATS = ("seats", "seat order", "seating", "order", "player order", "player order is")
_BLANK_SEAT = ("", "_", "-", ".", "__", "___", "...")
_ROLES = {"player": "player", "asked": "player", "suit": "suit", "card": "suit", "answer": "answer"}


class _Names:
    """Reads a puzzle's fish by name in any spelling, and by button number when that cannot be a name."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._spell = Spellings(puzzle.all_fish)
        numeric = any(fish.isdecimal() for fish in puzzle.all_fish)
        self._buttons = {} if numeric else {str(number): fish for number, fish in enumerate(puzzle.fish or (), 1)}
        self.known = Vocabulary([*puzzle.all_fish, *self._buttons, "?"])
        module_fish = [fish for fish in MODULE_FISH if not self.known.count(fish.split())]
        self._splitter = Vocabulary([*puzzle.all_fish, *self._buttons, "?", *module_fish])

    def __call__(self, text: str) -> str:
        return self._buttons.get(text.strip()) or self._spell(text)

    def split(self, text: str) -> list[str]:
        return self._splitter.names(text)

    def mentioned_in(self, text: str) -> bool:
        return any(name in self._splitter for name in self.split(text))

    def cards(self, text: str) -> list[str]:
        """A list in which "gar x2" and "2 gar" are two cards."""
        cards = []
        for part in re.split(f"[{DELIMITERS}]", text) if '"' not in text else [text]:
            times = None if bare(part) in self.known else _TIMES.fullmatch(bare(part))
            name = times and (times[1] or times[5])
            if times and name and name in self.known and not name.isdecimal():
                cards += [name] * int(times[2] or times[3] or times[4])
            else:
                cards += self.split(part)
        return [self(card) for card in cards]


def parse_answer(text: str | bytes, puzzle: Puzzle, *, notes: list[str] | None = None) -> Answer:
    """An answer or notes for this puzzle. `notes` is given a sentence for each line that is skipped."""
    return answer_from_lines(text_lines(text), puzzle, [] if notes is None else notes)


def parse_presses(text: str | bytes, puzzle: Puzzle, *, notes: list[str] | None = None) -> list[str]:
    """Presses for this puzzle, as fish names. `notes` is given a sentence for each line that is skipped."""
    return presses_from_lines(text_lines(text), puzzle, [] if notes is None else notes)


def answer_from_lines(text: Iterable[Line], puzzle: Puzzle, notes: list[str]) -> Answer:
    """An answer or notes, which may be empty."""
    lines, names = within_limit(text, "one answer"), _Names(puzzle)
    if (value := _json_in(lines)) is not None:
        return _answer_from_json(value, names)
    lines = [Line(line.number, hand) for line in without_comments(lines) for hand in _hands_on(line.text)]
    lines = _upright(_unnumbered(list(content_lines(lines)), hands=True), puzzle, names, notes)
    hands: dict[str, tuple[str, ...]] = {}
    reading: dict[str, Any] = {}
    for line in lines:
        try:
            label, rest = _label(line.text, names)
            if label not in names.known and (part := _part_of_reading(folded(label), rest, names)) is not None:
                if part.keys() & reading.keys():
                    raise InputError(f"{label!r} is given twice")
                reading |= part
            elif not names.mentioned_in(label) and not _has_cards(line.text, rest, names):
                notes.append(taken_as(line, "a title or header"))
            elif names(label) in hands:
                raise InputError(f"{names(label)} has two hands; give each player one line")
            else:
                hands[names(label)] = tuple(sorted(names.cards(rest)))
        except InputError as error:
            raise error.at(line=line.number) from None
    if lines and not hands and not reading:
        cause = f"{excerpt(lines[0].text)} names no fish of this puzzle; write a hand as 'player: card, card'"
        raise InputError(cause, line=lines[0].number)
    return Answer(hands, **reading)


def presses_from_lines(text: Iterable[Line], puzzle: Puzzle, notes: list[str]) -> list[str]:
    lines, names = within_limit(text, "one list of presses"), _Names(puzzle)
    if (value := _json_in(lines)) is not None:
        return names_from_json(value.get("presses") if isinstance(value, dict) else value, names, "the presses")
    presses: list[str] = []
    for line in _unnumbered(list(content_lines(lines)), hands=False):
        label, colon, rest = line.text.partition(":")
        if colon and bare(line.text) not in names.known and (bare(label) in names.known or _is_heading(label, names)):
            line = Line(line.number, f"{label},{rest}" if bare(label) in names.known else rest)
        elif not presses and _is_heading(line.text, names):  # any other unknown name is a press, and a strike
            notes.append(taken_as(line, "a title or header"))
            continue
        try:
            presses += [names(name) for name in names.split(line.text)]
        except InputError as error:
            raise error.at(line=line.number) from None
    if not presses:
        raise InputError("there are no presses: it is empty")
    return presses


def _json_in(lines: list[Line]) -> Any:
    if not _JSON_START.match(first_content(lines)):
        return None
    (_, value), *more = json_document(lines)
    if more:
        raise InputError("there is more than one JSON value", line=more[0][0])
    return value


def _answer_from_json(value: Any, names: _Names) -> Answer:
    if isinstance(value, dict) and isinstance(value.get("solution"), dict):
        value = value["solution"]
    if isinstance(value, dict) and {"hands", "seats", "yes", "columns"} & {key.strip().lower() for key in value}:
        return answer_from_json(value, names)
    return Answer(hands_from_json(value, names))


def _hands_on(text: str) -> list[str]:
    return hands_in_braces(text) if re.search(r"\}\s*\{", text) else [text]


def _unnumbered(lines: list[Line], hands: bool) -> list[Line]:
    """Less the numbers in front, where they cannot be fish that are named or pressed by number."""
    prefixes = [number_prefix(line.text) for line in lines]
    counting = counts_up([prefix.number for prefix in prefixes if prefix])
    for place, prefix in enumerate(prefixes):
        if prefix and prefix.rest:
            surely = prefix.mark not in ("", ":") or (hands and ":" in prefix.rest)
            by_name = not re.search("[0-9]", prefix.rest) and not (hands and prefix.mark)
            if surely or (counting and (by_name or (not hands and bare(prefix.rest).isdecimal()))):
                continue
        prefixes[place] = None
    return without_numbers(lines, prefixes)


def _upright(lines: list[Line], puzzle: Puzzle, names: _Names, notes: list[str]) -> list[Line]:
    """A sheet may have the players along its top, with each one's cards below."""
    start = next((place for place, line in enumerate(lines) if names.mentioned_in(line.text)), 0)
    for delimiter in DELIMITERS:
        table = [fields(line.text, delimiter) for line in lines[start:]]
        top = [names(cell) for cell in table[0] if cell in names.known] if table else []
        below = {names(cell) for row in table[1:] for cell in row if cell in names.known}
        if len(set(top)) == len(top) == puzzle.players and below and below.isdisjoint(top):
            notes.append("the table was read sideways, one hand a column")
            columns = [[cell for cell in column if cell] for column in zip_longest(*table, fillvalue="")]
            return lines[:start] + [Line(lines[start].number, "\t".join(column)) for column in columns if column]
    return lines


def _label(text: str, names: _Names) -> tuple[str, str]:
    """The name before the colon, or else the first name on the line, and the rest."""
    text = text.strip(DELIMITERS + " ")
    if text.count('"') == 2 and text[0] == text[-1] == '"':
        text = text[1:-1]
    colons = [match.start() for match in re.finditer(":", text[:210])]
    if (end := next((end for end in colons if bare(text[:end]) in names.known), None)) is not None:
        return bare(text[:end]), text[end + 1 :].removeprefix('"' * (text[:end].count('"') % 2))
    first, *rest = names.split(text) or [text]
    if (match := _LABELLED.match(text)) and (first not in names.known or bare(match[1]) == first):
        return bare(match[1]).strip('"') or first, match[2]
    return first, "\t".join(rest)


def _has_cards(text: str, rest: str, names: _Names) -> bool:
    """Whether a line with an unknown name in front is a hand all the same."""
    cards = names.split(rest)
    return bool(cards) and all(card in names.known for card in cards) and not _is_heading(text.partition(":")[0], names)


def _is_heading(text: str, names: _Names) -> bool:
    cells = names.split(text)
    return not names.known.count(cells) and (sounds_like_a_title(text) or all(map(is_column_title, cells)))


def _part_of_reading(label: str, rest: str, names: _Names) -> dict[str, Any] | None:
    if label in _SEATS:
        cells = [cell.strip() for cell in re.split(f"[{DELIMITERS}]", rest.strip().rstrip(DELIMITERS))]
        if len(cells) == 1:  # no commas
            parts = re.split(r"(?<!\S)([_.-]+)(?!\S)", rest)
            cells = [cell for part in parts for cell in ([part] if part in _BLANK_SEAT[1:] else names.split(part))]
        return {"seats": tuple(None if cell in _BLANK_SEAT else names(bare(cell)) for cell in cells)} if cells else {}
    if label in ("yes", "yes fish", '"yes"'):
        fish = [name for name in names.split(rest) if name not in _BLANK_SEAT]
        if len(fish) > 1:
            raise InputError(f"only one fish means yes, but {excerpt(rest)} names {len(fish)}")
        return {"yes": names(fish[0])} if fish else {}
    if label == "columns":
        roles = [_ROLES.get(word.removesuffix("s"), word) for word in re.findall(r"\w+", folded(rest))]
        if sorted(roles) != sorted(Columns._fields):
            raise InputError("give the columns from left to right, as in 'columns: suit, player, answer'")
        return {"columns": Columns(*map(roles.index, Columns._fields))}
    return {} if label in ("no", "no fish") else None

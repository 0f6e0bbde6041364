"""Open games as text."""

import re
from collections.abc import Iterable

from qfish.formats.cells import bare, content_lines, plain_list
from qfish.formats.headings import MOST_HEADERS, is_column_title, taken_as
from qfish.formats.numbering import number_prefix
from qfish.formats.text import Line, excerpt, text_lines, within_limit
from qfish.game.errors import InputError
from qfish.game.limits import MAX_NAME_LENGTH, MAX_TURNS, OPEN_GAME_PLAYERS, check_count, check_players
from qfish.game.names import clean_name, did_you_mean, folded
from qfish.game.open_game import Move, OpenGame

_HEADER = re.compile(r"""[\s|,;]*("?)(player|suit)s?"?\s*[:=,;\t|](.*)""", re.IGNORECASE)
_ANSWERS = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False, "go fish": False}
_GAP = r"""[\s,;:|"'.?!()=>–—→-]"""
_SENTENCE = re.compile(r"(.+?) asks (.+?) for (.+?)(?:: ?(.*))?")
_LONGEST_TURN = 500  # characters: three names at the limit, and the words between them
_LONGEST_LIST = 10_000


def parse_game(text: str | bytes, *, notes: list[str] | None = None) -> OpenGame:
    """An open game. `notes` is given a sentence for each line that is skipped."""
    return game_from_lines(text_lines(text), [] if notes is None else notes)


def game_from_lines(text: Iterable[Line], notes: list[str]) -> OpenGame:
    names: dict[str, dict[str, str]] = {}
    body = []
    for line in content_lines(within_limit(text, "one game")):
        if (header := _HEADER.fullmatch(line.text)) and not (header[2].lower() in names and _is_table_header(line)):
            try:
                _add_names(names, header[2].lower(), header[3].rstrip(",;\t ").removesuffix(header[1]))
            except InputError as error:
                raise error.at(line=line.number) from None
        else:
            body.append(line)
    for role in ("player", "suit"):
        if role not in names:
            cause = "it is empty" if not body and not names else f"it has no '{role}s:' line"
            raise InputError(f"{cause}; a game starts like 'players: 1, 2, 3' and 'suits: A, B, C'")
    return OpenGame(tuple(names["player"].values()), tuple(names["suit"].values()), _moves(body, names, notes))


def move_text(move: Move) -> str:
    answer = {True: ": yes", False: ": no", None: ""}[move.answer]
    return f"{move.asker} asks {move.asked} for {move.suit}{answer}"


def _add_names(names: dict[str, dict[str, str]], role: str, text: str) -> None:
    if role in names:
        raise InputError(f"a second '{role}s:' line: a file holds one game")
    if len(text) > _LONGEST_LIST:
        most = OPEN_GAME_PLAYERS[-1]
        raise InputError(f"the list is too long: the limit is {most} {role}s, and {MAX_NAME_LENGTH} characters a name")
    listed = plain_list(text)
    if role == "player":
        check_players(len(listed), OPEN_GAME_PLAYERS, "an open game")
    names[role] = {folded(name): clean_name(name) for name in listed}
    if len(names[role]) < len(listed):
        raise InputError(f"a {role} is listed twice (letter case is ignored)")
    if len(names) == 2 and len(names["player"]) != len(names["suit"]):
        raise InputError(f"{len(names['player'])} players need as many suits, not {len(names['suit'])}")


def _moves(lines: list[Line], names: dict[str, dict[str, str]], notes: list[str]) -> tuple[Move, ...]:
    players, suits = names["player"], names["suit"]
    pattern = _turn_pattern(players, suits)
    moves: list[Move] = []
    previous = 0
    for line in lines:
        text = folded(line.text)
        match = pattern.fullmatch(text) if len(text) <= _LONGEST_TURN else None
        if match is None and not moves and len(notes) < MOST_HEADERS and _is_title(line, players, suits):
            notes.append(taken_as(line, "a title or header"))
            continue
        if match is None:
            raise InputError(_why_unreadable(line.text, players, suits), line=line.number)
        if moves and moves[-1].answer is None:
            raise InputError("this question has no answer, and only the last may wait for one", line=previous)
        moves.append(Move(players[match[1]], players[match[2]], suits[match[3]], _ANSWERS.get(match[4])))
        check_count(len(moves), MAX_TURNS, "turns")
        previous = line.number
    return tuple(moves)


def _turn_pattern(players: Iterable[str], suits: Iterable[str]) -> re.Pattern[str]:
    """A sentence or a row of a table, built from the game's own names, which may hold any word or mark."""
    player, suit, answer = ("|".join(map(re.escape, group)) for group in (players, suits, _ANSWERS))
    gap = f"{_GAP}{{1,12}}?"
    return re.compile(
        rf"{_GAP}*?(?:(?:turn )?[0-9]+{gap})??({player}){gap}(?:(?:asks?|asked){gap})?({player}){gap}(?:for{gap})?"
        rf"(?:(?:an?|any) )??({suit})(?:'?s)??(?:{gap}({answer}))?{_GAP}*"
    )


def _is_table_header(line: Line) -> bool:
    return all(map(is_column_title, plain_list(line.text[:_LONGEST_TURN])))


def _is_title(line: Line, players: dict[str, str], suits: dict[str, str]) -> bool:
    words = re.findall(r"\w+", folded(line.text[:_LONGEST_TURN]))
    of_a_turn = sum(word in players or word in suits or word in (*_ANSWERS, "for") for word in words)
    return _is_table_header(line) or not ({"ask", "asks"} & set(words) or 2 * of_a_turn >= len(words))


def _why_unreadable(text: str, players: dict[str, str], suits: dict[str, str]) -> str:
    prefix = number_prefix(text)
    text = prefix.rest if prefix and prefix.mark else text
    if sentence := _SENTENCE.fullmatch(folded(text)[:_LONGEST_TURN]):
        for name, known, role in (
            (sentence[1], players, "player"),
            (sentence[2], players, "player"),
            (sentence[3], suits, "suit"),
        ):
            if clean_name(bare(name) or name) not in known:
                return f"{excerpt(name)} is not a {role} in this game{did_you_mean(name, known.values())}"
        return f"the answer must be yes or no, not {excerpt(sentence[4] or '')}"
    return f"{excerpt(text)} is not a turn; write one like '1 asks 2 for A: yes'"

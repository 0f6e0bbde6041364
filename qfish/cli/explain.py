"""`qfish explain` and `qfish hint`."""

from typing import Annotated

import typer

from qfish.cli.inputs import (
    Number,
    Players,
    Source,
    Sources,
    check_one_standard_input,
    entries,
    one_entry,
    read_telling_notes,
    tell_notes,
)
from qfish.cli.output import JsonFlag, Report
from qfish.formats.answers.hands import answer_from_lines
from qfish.render.explain import hint_record, hint_text, walkthrough_record, walkthrough_text
from qfish.render.layout import place, place_record
from qfish.verifier.explain.walkthrough import explain as walk_through
from qfish.verifier.hint import hint as next_hint


def explain(sources: Sources, players: Players = None, number: Number = None, as_json: JsonFlag = False) -> None:
    """Solve puzzles step by step, as with pencil and paper, and grade them."""
    with Report(as_json) as report:
        for entry in entries(sources, players, number, report):
            tell_notes(entry.file, entry.notes)
            walkthrough = walk_through(entry.puzzle)
            record = walkthrough_record(walkthrough) | place_record(entry) if as_json else {}
            text = "" if as_json else walkthrough_text(walkthrough, place(entry.file, entry.line))
            report.result(walkthrough.verdict.status == "unique", record, text)


def hint(
    source: Source,
    notes: Annotated[
        str | None, typer.Option(metavar="FILE", help="What you have so far: an answer with gaps, _ for an empty seat.")
    ] = None,
    gentle: Annotated[bool, typer.Option("--gentle", help="Only say where to look.")] = False,
    skip: Annotated[int, typer.Option(min=0, metavar="N", help="Pass over N hints that you have had already.")] = 0,
    players: Players = None,
    number: Number = None,
    as_json: JsonFlag = False,
) -> None:
    """Give the next step of a puzzle, or name the first wrong note."""
    with Report(as_json) as report:
        check_one_standard_input(source, notes)
        entry = one_entry(source, players, number)
        so_far = None
        if notes is not None:
            so_far = read_telling_notes(lambda lines, assumed: answer_from_lines(lines, entry.puzzle, assumed), notes)
        found = next_hint(entry.puzzle, so_far, skip=skip)
        given = found.status in ("unique", "ambiguous")
        report.result(given and not found.wrong, hint_record(found), hint_text(found, gentle and given, skip))

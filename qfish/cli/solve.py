"""`qfish solve`, `verify` and `prove`."""

from pathlib import Path
from typing import Annotated

import typer

from qfish.cli.inputs import Number, Players, Source, Sources, check_one_standard_input, entries, tell_notes
from qfish.cli.output import JsonFlag, Report
from qfish.formats.answers import answer_from_lines, presses_from_lines
from qfish.formats.files import write_errors, write_whole
from qfish.formats.sources import items_from, only_entry
from qfish.formats.text import file_label, read_with
from qfish.game.errors import InputError
from qfish.game.puzzle import Answer, Entry
from qfish.render.layout import place, place_record
from qfish.render.solve import solve_record, solve_text
from qfish.render.verify import review_record, review_text
from qfish.verifier.prove import prove as prove_unique
from qfish.verifier.report import solve_report
from qfish.verifier.verify import AnswerReview, PressReview, verify_answer, verify_presses


def solve(sources: Sources, players: Players = None, number: Number = None, as_json: JsonFlag = False) -> None:
    """Solve puzzles from their turns alone, or find the slip in them."""
    with Report(as_json) as report:
        for entry in entries(sources, players, number, report):
            solved = solve_report(entry.puzzle)
            text = solve_text(solved, place(entry.file, entry.line), entry.notes)
            report.result(solved.verdict.status == "unique", solve_record(solved) | place_record(entry), text)


def verify(
    source: Source,
    answer: Annotated[
        str | None, typer.Option(metavar="FILE", help="One hand a line, and optionally 'seats:' and 'yes:' lines.")
    ] = None,
    presses: Annotated[str | None, typer.Option(metavar="FILE", help="Fish names or button numbers, in order.")] = None,
    reveal: Annotated[bool, typer.Option("--reveal", help="Show the solution too.")] = False,
    players: Players = None,
    number: Number = None,
    as_json: JsonFlag = False,
) -> None:
    """Say whether an answer or a list of presses is right, without giving the solution away."""
    with Report(as_json) as report:
        if (answer is None) == (presses is None):
            raise InputError("give either --answer FILE or --presses FILE")
        check_one_standard_input(source, answer, presses)
        entry = only_entry(items_from(source, players, number))
        tell_notes(entry.file, entry.notes)
        review = _review(entry, answer or presses or "", of_presses=answer is None)
        report.result(review.correct, review_record(review, reveal), review_text(review, reveal))


def _review(entry: Entry, file: str, of_presses: bool) -> AnswerReview | PressReview:
    notes: list[str] = []
    reader = presses_from_lines if of_presses else answer_from_lines
    said = read_with(lambda lines: reader(lines, entry.puzzle, notes), file)
    tell_notes(file_label(file), notes)
    if said == Answer():
        raise InputError("the answer is empty; write one hand a line, as 'player: card, card'", file_label(file))
    try:
        return verify_answer(entry.puzzle, said) if isinstance(said, Answer) else verify_presses(entry.puzzle, said)
    except InputError as error:
        raise error.at(entry.file, entry.line) from None


def prove(
    source: Source,
    folder: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="For unique.cnf and unique.drat.")],
    players: Players = None,
    number: Number = None,
    as_json: JsonFlag = False,
) -> None:
    """Write a formula and a DRAT proof that show a puzzle has one answer."""
    with Report(as_json) as report:
        entry = only_entry(items_from(source, players, number))
        tell_notes(entry.file, entry.notes)
        proof = prove_unique(entry.puzzle)
        files = {folder / "unique.cnf": proof.cnf, folder / "unique.drat": proof.drat}
        with write_errors(folder):
            if proof.cnf:
                folder.mkdir(parents=True, exist_ok=True)
            for path, content in files.items() if proof.cnf else ():
                if content:
                    write_whole(path, [content])
                else:
                    path.unlink(missing_ok=True)  # an older proof must not seem to belong to this formula
        cnf, drat = (str(path) if content else None for path, content in files.items())
        verdict = proof.verdict
        if drat:
            text = f"Proved unique: {drat} refutes {cnf}."
        else:
            why = "unique, but other readings are still open" if verdict.status == "unique" else verdict.status
            text = f"No proof: the puzzle is {why}." + (f" {cnf} is satisfiable." if cnf else "")
        record = {"proved": bool(drat), "status": verdict.status, "open_readings": verdict.open_readings}
        report.result(bool(drat), record | {"cnf": cnf, "drat": drat}, text)

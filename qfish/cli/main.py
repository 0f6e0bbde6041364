"""The `qfish` command."""

import io
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from qfish.cli import check, classic, explain, generate, referee, sheet, solve
from qfish.cli.output import INTERRUPTED, UNUSABLE, say, warn
from qfish.game.errors import InputError
from qfish.version import VERSION

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,  # so that neither help nor errors treat a user's text as markup
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (generate.generate, solve.solve, solve.verify, check.check, solve.prove, sheet.sheet, referee.referee):
    app.command()(command)
app.command()(explain.explain)
app.command()(explain.hint)
app.add_typer(classic.app, name="classic")


def _show_version(wanted: bool) -> None:
    if wanted:
        say(f"qfish {VERSION}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Generate, solve and verify Quantum Go Fish puzzles.

    Exit status: 0 all is well, 1 a negative verdict, 2 unusable input, 130 interrupted.
    """


def main(arguments: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", newline="\n")
    try:
        app(arguments, prog_name="qfish")
    except InputError as error:
        warn(f"qfish: {error}")
        raise SystemExit(UNUSABLE) from None
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None

"""`qfish classic`."""

import typer

app = typer.Typer(no_args_is_help=True, help="Validate and simulate classic Go Fish.")

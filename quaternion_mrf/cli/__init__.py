"""The ``qmrf`` command. Each subcommand imports slow libraries only when it runs, for a quick start."""

import io
import sys
from typing import Annotated, NoReturn

import typer

from quaternion_mrf import __version__
from quaternion_mrf.cli import complete, demo, explain, match, paint, verify
from quaternion_mrf.cli.output import complain, printing_notes, say
from quaternion_mrf.cli.termination import exit_on_termination
from quaternion_mrf.errors import InputError

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
for command in (
    paint.paint,
    complete.complete,
    demo.demo,
    explain.explain,
    match.match,
    verify.verify,
    verify.answer,
):
    app.command()(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        say(f"qmrf {__version__}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def _qmrf(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Remove objects from photos with Ho & Goecke's quaternion MRF. To see it work: qmrf demo"""
    if context.invoked_subcommand is None:
        print(context.get_help(), file=sys.stderr)
        raise typer.Exit(2)


def main() -> None:
    """Run ``qmrf``. Bad input ends it with one line and exit code 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a file name may not fit the terminal's encoding
    exit_on_termination()
    try:
        with printing_notes():
            sys.exit(app(prog_name="qmrf", standalone_mode=False) or 0)
    except typer.TyperException as error:
        _fail(_usage_line(error))
    except (InputError, OSError) as error:
        _fail(str(error))
    except MemoryError:
        _fail("out of memory: use a smaller picture")


def _usage_line(error: typer.TyperException) -> str:
    """Typer's message about a bad command line, with the command that gives help."""
    message = error.format_message().rstrip(".")
    commands = typer.main.get_group(app).commands
    command = "".join(f" {word}" for word in sys.argv[1:2] if word in commands)
    return f"{message[:1].lower()}{message[1:]}{'' if message.endswith('?') else ';'} see qmrf{command} -h"


def _fail(reason: str) -> NoReturn:
    complain(reason)
    sys.exit(2)

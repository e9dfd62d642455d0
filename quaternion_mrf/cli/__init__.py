"""The ``qmrf`` command. Each command imports what is heavy only when it runs, so that help is quick."""

import io
import sys
from typing import Annotated, NoReturn

import typer

from quaternion_mrf import __version__
from quaternion_mrf.cli import complete, demo, explain, match, verify
from quaternion_mrf.cli.output import complain, say
from quaternion_mrf.cli.termination import exit_on_termination
from quaternion_mrf.errors import InputError

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
for command in complete.complete, demo.demo, explain.explain, match.match, verify.verify, verify.answer:
    app.command()(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        say(f"qmrf {__version__}")
        raise typer.Exit


@app.callback()
def _qmrf(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Remove objects from photos with Ho & Goecke's quaternion MRF. To see it work: qmrf demo"""


def main() -> None:
    """Run ``qmrf``. Bad input ends it with one line and exit code 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a file name may not fit the terminal's encoding
    exit_on_termination()
    try:
        app(prog_name="qmrf")
    except (InputError, OSError) as error:
        _fail(str(error))
    except MemoryError:
        _fail("out of memory: use a smaller picture")


def _fail(reason: str) -> NoReturn:
    complain(reason)
    sys.exit(2)

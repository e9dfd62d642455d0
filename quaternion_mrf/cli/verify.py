"""``qmrf verify`` and ``qmrf answer``: the two ends of the protocol in spec/protocol.md."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from quaternion_mrf.cli.options import ForceOption
from quaternion_mrf.cli.output import say
from quaternion_mrf.errors import InputError
from quaternion_mrf.files.writing import check_output, replacing

_EXIT_CODES = {"pass": 0, "fail": 1, "partial": 3}


def verify(
    command: Annotated[
        list[str] | None, Argument(metavar="-- COMMAND", help="The port, with its arguments.")
    ] = None,
    only: Annotated[
        list[str] | None, Option(metavar="NAMES", help="Test just these operations, such as qft_left,ssd.")
    ] = None,
    random: Annotated[
        int, Option(min=0, max=1000, metavar="N", help="Add N random cases for each operation.")
    ] = 0,
    seed: Annotated[
        int | None, Option(metavar="N", help="The seed of the random cases. By default, a new one.")
    ] = None,
    precision: Annotated[
        str, Option(metavar="double|single", help="The precision in which the port computes real numbers.")
    ] = "double",
    own_conventions: Annotated[
        bool,
        Option(
            "--own-conventions", help="Check only what holds under any tie rules, thresholds and blending."
        ),
    ] = False,
    timeout: Annotated[float, Option(metavar="SECONDS", help="How long to wait for each answer.")] = 10,
    write_requests: Annotated[
        Path | None, Option(metavar="FILE", help="Run nothing: write the requests to this file.")
    ] = None,
    answers: Annotated[
        Path | None, Option(metavar="FILE", help="Run nothing: judge the answers in this file.")
    ] = None,
    force: ForceOption = False,
    as_json: Annotated[bool, Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Test a port, in any language, against the spec.

    The port reads requests on standard input and prints answers. Try: qmrf verify -- qmrf answer

    Exit codes: 0 pass, 1 fail, 2 bad usage, 3 partial (right so far, but some operations are unsupported).
    """
    from secrets import randbelow

    from quaternion_mrf.conformance import cases, judging, process, replies, report

    if [bool(command), bool(write_requests), bool(answers)].count(True) != 1:
        raise InputError("give one of: a command after --, --write-requests FILE, or --answers FILE")
    if not timeout > 0:
        raise InputError(f"the timeout is {timeout:g}: give a positive number of seconds")
    if random and seed is None and not command:
        raise InputError("--random with files needs --seed: give the same to --write-requests and --answers")
    seed = randbelow(10**6) if seed is None else seed
    names = ",".join(only or ()).replace(",", " ").split()
    asked = cases.select(names, random, seed, precision, own_conventions)

    if write_requests:
        check_output(write_requests, force)
        with replacing(write_requests) as temporary:
            temporary.write_bytes(cases.as_text(cases.requests(asked)).encode())
        say(f"Wrote the requests for {len(asked)} cases to {write_requests}.")
        return
    if answers:
        heard = replies.Replies()
        heard.read(_read(answers), [cases.PADDING_ID, *asked])
    else:
        heard = process.ask(command or (), cases.requests(asked), timeout)

    judgment = judging.Judgment(asked, heard)
    if as_json:
        print(json.dumps(report.as_data(judgment) | {"seed": seed if random else None}))
    else:
        for line in report.as_lines(judgment):
            say(line)
        if random:
            say(f"To repeat these cases: --random {random} --seed {seed}")
    raise typer.Exit(_EXIT_CODES[judgment.result])


def answer() -> None:
    """Answer the requests of `qmrf verify`, as a port would.

    Try: echo 1 multiply 8  0 1 0 0  0 0 1 0 | qmrf answer
    """
    from quaternion_mrf.conformance.answering import answers

    for line in answers(request.decode(errors="replace") for request in sys.stdin.buffer):
        print(line, flush=True)


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path} ({error.strerror}): give the path of a text file") from error

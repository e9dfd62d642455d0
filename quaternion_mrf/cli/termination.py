"""Turn the signals that end a program into an orderly exit."""

import signal
import sys

# Windows has only the first and the last.
_NAMES = "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"
_SIGNALS: list[signal.Signals] = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]


def exit_on_termination() -> None:
    """Make ``kill`` and a closed terminal raise ``SystemExit``.

    Every ``finally`` block then runs, which removes temporary files and stops child processes.
    """
    for number in _SIGNALS:
        is_under_nohup = number.name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN
        if not is_under_nohup:
            signal.signal(number, _exit)


def _exit(number: int, frame: object) -> None:
    for other in _SIGNALS:  # a second signal must not interrupt the clean-up
        signal.signal(other, lambda number, frame: None)
    sys.exit(128 + number)

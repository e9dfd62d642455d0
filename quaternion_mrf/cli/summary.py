"""What ``qmrf complete`` reports, to people and to scripts."""

import json
from collections.abc import Sequence
from pathlib import Path

from quaternion_mrf.cli.job import Outcome
from quaternion_mrf.cli.output import complain, say
from quaternion_mrf.parameters import resolve

JSON_VERSION = 1


def report(outcomes: Sequence[Outcome], preset: str, as_json: bool) -> None:
    """Print what was written. Each failure goes to standard error, last, where it is seen."""
    failed = [outcome for outcome in outcomes if outcome.error]
    done = [outcome for outcome in outcomes if not outcome.error]
    if as_json:
        results = [_record(outcome) for outcome in outcomes]
        print(json.dumps({"version": JSON_VERSION, "preset": preset, "results": results}, indent=2))
    else:
        _describe(done, preset)
        if len(outcomes) > 1:
            say(f"{len(done)} of {len(outcomes)} images filled, {len(failed)} failed")
    for outcome in failed:
        complain(f"{outcome.job.image} failed: {outcome.error}" if len(outcomes) > 1 else f"{outcome.error}")


def settings_line(preset: str, parameters: dict[str, float]) -> str:
    """The options that repeat a run: what was derived or overridden.

    >>> print(settings_line("paper", {"w": 12, "h": 8, "L_min": 3}))
    --preset paper --set "w=12 h=8"
    """
    defaults = resolve(preset, {})
    pairs = " ".join(f"{key}={value}" for key, value in parameters.items() if value != defaults.get(key))
    return f'--preset {preset} --set "{pairs}"' if pairs else f"--preset {preset}"


def _describe(done: Sequence[Outcome], preset: str) -> None:
    are_alike = all(outcome.parameters == done[0].parameters for outcome in done)
    for outcome in done:
        job, share = outcome.job, outcome.filled / (outcome.width * outcome.height)
        say(
            f"{job.image} -> {job.output}: filled {outcome.filled:,} pixels "
            f"({share:.1%} of {outcome.width}×{outcome.height}) in {outcome.seconds:.2f} s"
        )
        for kind, path in ("mask", job.saved_mask), ("trace", job.trace):
            if path:
                say(f"  {kind}: {path}")
        for note in outcome.notes:
            say(f"  note: {note}")
        if not are_alike or outcome is done[-1]:
            say(f"  parameters: {settings_line(preset, outcome.parameters)}")


def _record(outcome: Outcome) -> dict[str, object]:
    job = outcome.job
    inputs = {"image": str(job.image), "mask": _text(job.mask), "error": outcome.error}
    if outcome.error:
        return {**inputs, "output": None}
    return {
        **inputs,
        "output": str(job.output),
        "saved_mask": _text(job.saved_mask),
        "width": outcome.width,
        "height": outcome.height,
        "filled": outcome.filled,
        "seconds": round(outcome.seconds, 3),
        "parameters": outcome.parameters,
        "notes": outcome.notes,
    }


def _text(path: Path | None) -> str | None:
    return str(path) if path else None

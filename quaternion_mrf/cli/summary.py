"""The report of ``qmrf complete``: a summary for people, or JSON for programs."""

import json
from collections.abc import Sequence

from quaternion_mrf.cli.job import JobResult
from quaternion_mrf.cli.output import complain, say
from quaternion_mrf.files.images import read_image
from quaternion_mrf.parameters import resolve

JSON_VERSION = 1


def report(results: Sequence[JobResult], preset: str, is_batch: bool, as_json: bool) -> None:
    """Print what was written. Failures go to standard error, and come last so that they are noticed."""
    failed = [result for result in results if result.error]
    filled = [result for result in results if not (result.error or result.job.is_done)]
    if as_json:
        records = [_record(result) for result in results]
        print(
            json.dumps({"version": JSON_VERSION, "preset": preset, "results": records}, indent=2), flush=True
        )
    else:
        _describe(filled, preset)
        if is_batch:
            done = len(results) - len(filled) - len(failed)
            skipped = f"{done} skipped as already done, " if done else ""
            say(f"{len(filled)} of {len(results)} images filled, {skipped}{len(failed)} failed")
    for result in failed:
        complain(f"{result.job.image} failed: {result.error}" if is_batch else f"{result.error}")


def settings_line(preset: str, parameters: dict[str, float]) -> str:
    """The options that repeat a run. They list the parameters that were derived or overridden.

    >>> print(settings_line("paper", {"w": 12, "h": 8, "L_min": 3}))
    --preset paper --set "w=12 h=8"
    """
    defaults = resolve(preset, {})
    pairs = " ".join(f"{key}={value}" for key, value in parameters.items() if value != defaults.get(key))
    return f'--preset {preset} --set "{pairs}"' if pairs else f"--preset {preset}"


def _describe(filled: Sequence[JobResult], preset: str) -> None:
    """Print a few lines for each image. Parameters that all images share are printed once."""
    are_shared = all(result.parameters == filled[0].parameters for result in filled)
    for result in filled:
        job, share = result.job, result.filled / (result.width * result.height)
        say(
            f"{job.image} -> {job.output}: filled {result.filled:,} pixel{'' if result.filled == 1 else 's'} "
            f"({share:.1%} of {result.width}×{result.height}) in {result.seconds:.2f} s"
        )
        for kind, path in ("mask", job.saved_mask), ("trace", job.trace):
            if path:
                say(f"  {kind}: {path}")
        for note in result.notes:
            say(f"  note: {note}")
        if not are_shared or result is filled[-1]:
            say(f"  parameters: {settings_line(preset, result.parameters)}")


def _record(result: JobResult) -> dict[str, object]:
    """One entry of the JSON report. Version 1 promises all of these keys, for a skipped image too."""
    job, masks = result.job, [str(mask) for mask in result.job.masks]
    inputs = {"image": str(job.image), "mask": masks[0] if masks else None, "masks": masks}
    if result.error:
        return {**inputs, "error": result.error, "output": None}
    height, width = read_image(job.output).pixels.shape[:2] if job.is_done else (result.height, result.width)
    return {
        **inputs,
        "error": None,
        "output": str(job.output),
        "skipped": job.is_done,
        "saved_mask": str(job.saved_mask) if job.saved_mask else None,
        "width": width,
        "height": height,
        "filled": result.filled,
        "seconds": round(result.seconds, 3),
        "parameters": result.parameters,
        "notes": result.notes,
    }

"""Measure the project beside its peers and print a table. docs/benchmark.md has the results."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from scripts.benchmark import commands, fills, functions, holes, scaling, timing
from scripts.benchmark.cases import SIZES, Case, make_cases, packaged_photos, read_cases
from scripts.benchmark.methods import installed
from scripts.benchmark.sheet import draw_sheet
from scripts.tables import print_table

_HOLES_PER_PHOTO = {"small": 4, "medium": 2, "large": 1, "whole": 2}


def main() -> None:
    parser = ArgumentParser("python -m scripts.benchmark", description=__doc__)
    parser.add_argument("table", choices=["fills", "ablation", "scaling", "functions", "commands"])
    add = parser.add_argument
    add("--photos", type=Path, nargs="+", help="photos or folders to cut holes in (default: scikit-image's)")
    add("--cases", type=Path, nargs="+", help="instead, folders of NAME.png or .jpg with NAME.mask.png")
    add("--sizes", nargs="+", choices=SIZES, default=SIZES[:3])
    add("--holes", choices=["usual", "objects", "unusual"], default="usual", help="the kinds: see holes.py")
    add("--methods", nargs="+", choices=installed(), default=[m for m in installed() if m != "paper"])
    add("--repeat", type=int, default=3, help="runs of which the best counts (default: 3)")
    add("--sheet", type=Path, help="with fills: a picture file for the fills side by side")
    options = parser.parse_args()
    for path in options.photos or options.cases or []:
        if not path.exists():
            parser.error(f"there is no {path}")

    match options.table:
        case "fills":
            print_table(fills.COMPARISON, _compared(options))
        case "ablation":
            cases = [case for some in _sets(options).values() for case in some]
            print_table(fills.ABLATION, fills.ablation(cases))
        case "scaling":
            print_table(scaling.HEADER, scaling.rows(options.repeat))
        case "functions":
            print_table(timing.HEADER, functions.rows(options.repeat))
        case "commands":
            print_table(timing.HEADER, commands.rows(_sets(options), options.repeat))


def _sets(options: Namespace) -> dict[str, list[Case]]:
    if options.cases:
        sets = {folder.name: list(read_cases(folder)) for folder in options.cases}
    else:
        given = options.photos or packaged_photos()
        photos = [photo for path in given for photo in (sorted(path.iterdir()) if path.is_dir() else [path])]
        kinds = getattr(holes, options.holes.upper())
        sets = {size: list(make_cases(photos, size, _HOLES_PER_PHOTO[size], kinds)) for size in options.sizes}
    return {name: cases for name, cases in sets.items() if cases}


def _compared(options: Namespace) -> Iterator[list[str]]:
    methods = {name: installed()[name] for name in options.methods}
    all_cases: list[Case] = []
    all_trials: fills.Trials = {name: [] for name in methods}
    for name, cases in _sets(options).items():
        trials = fills.run(cases, methods, options.repeat)
        yield from fills.comparison(name, trials)
        all_cases += cases
        for method in methods:
            all_trials[method] += trials[method]
    if options.sheet:
        draw_sheet(all_cases, all_trials, options.sheet)


if __name__ == "__main__":
    main()

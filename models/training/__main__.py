"""`python -m pokergrid.models.training`: make the weights, the test sets and the sample photos."""

import os
from collections.abc import Callable
from pathlib import Path

import click

STEPS = ("scenes", "square", "index", "face", "spotter", "under", "detector", "export")
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
NEW_FOLDER = click.Path(file_okay=False, path_type=Path)

try:
    from pokergrid.models.training.networks import dataset
    from pokergrid.models.training.scenes import test_sets
    from pokergrid.models.training.scenes.sources import HELD_OUT, Sources
except ModuleNotFoundError as error:
    raise SystemExit(f'Training needs {error.name}. In the checkout, run: pip install -e ".[train]"') from None


def source_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--decks", type=FOLDER, help="A folder of decks: a folder each, with a picture a card (TH.jpg)."),
        click.option("--designs", type=FOLDER, help="A folder for each card (TH), with pictures from many decks."),
        click.option("--backgrounds", type=FOLDER, help="A folder of pictures of table tops."),
        click.option("--hold-out", multiple=True, default=HELD_OUT, help="Pattern of decks or tables kept for tests."),
        click.option("--seed", default=1, show_default=True),
    ):
        command = option(command)
    return command


@click.group(context_settings={"max_content_width": 110})
def main() -> None:
    """Make the card reader's weights."""


@main.command()
@click.argument("work", type=NEW_FOLDER)
@source_options
@click.option("--only", multiple=True, type=click.Choice(STEPS), help="Run just these steps.")
@click.option("--start", type=FOLDER, help="Go on from the checkpoints in this folder.")
@click.option("--scenes", default=8000, show_default=True, type=click.IntRange(4))
@click.option("--steps", default=20_000, show_default=True, type=click.IntRange(1), help="For each small network.")
@click.option("--epochs", default=8, show_default=True, type=click.IntRange(1), help="For the detector.")
@click.option("--threads", default=os.cpu_count(), type=click.IntRange(1))
def train(
    work: Path,
    decks: Path | None,
    designs: Path | None,
    backgrounds: Path | None,
    hold_out: tuple[str, ...],
    seed: int,
    only: tuple[str, ...],
    start: Path | None,
    scenes: int,
    steps: int,
    epochs: int,
    threads: int,
) -> None:
    """Draw scenes, train all six networks, and leave WORK/checkpoints and WORK/weights."""
    (work / "checkpoints").mkdir(parents=True, exist_ok=True)
    for step in (step for step in STEPS if step in (only or STEPS)):
        checkpoint = start / f"{step}.pt" if start else None
        if step == "scenes":
            dataset.generate(work, Sources.gather(decks, backgrounds, hold_out, designs=designs), scenes, seed, threads)
        elif step == "detector":
            from pokergrid.models.training.networks import detector

            detector.train(work, epochs, seed, checkpoint, threads)
        elif step == "export":
            from pokergrid.models.training.networks.export import export

            export(work)
        else:
            from pokergrid.models.training.networks.fit import fit

            fit(step, work, steps, seed, checkpoint, threads)


@main.command()
@click.argument("folder", type=NEW_FOLDER)
@source_options
@click.option("--count", default=200, show_default=True)
@click.option("--both", is_flag=True, help="Both players' grids in each photo.")
@click.option("--harsh", is_flag=True, help="Worse light, blur and compression, and things lying on the cards.")
@click.option("--face-down", is_flag=True, help="Games in progress: 1 to 24 cards of each grid are face down.")
@click.option("--stray", is_flag=True, help="A further card lies on one of the others.")
@click.option("--mirrored", is_flag=True, help="As a front camera gives them.")
@click.option("--parts", is_flag=True, help="Each grid in two photos that share one or two rows.")
def grids(
    folder: Path,
    decks: Path | None,
    designs: Path | None,
    backgrounds: Path | None,
    hold_out: tuple[str, ...],
    seed: int,
    count: int,
    both: bool,
    harsh: bool,
    face_down: bool,
    stray: bool,
    mirrored: bool,
    parts: bool,
) -> None:
    """Write synthetic grids of the held-out decks and tables, for `pokergrid evaluate FOLDER/labels.jsonl`."""
    sources = _held_out(decks, designs, backgrounds, hold_out)
    if parts and both:
        raise click.UsageError("--parts makes photos of one grid, so it cannot go with --both.")
    scenes = test_sets.held_out_scenes(sources, count, seed, both, harsh, face_down, stray)
    test_sets.write(folder, scenes, quality=92, mirrored=mirrored, in_parts=parts)


@main.command()
@click.argument("folder", type=NEW_FOLDER)
@source_options
@click.option("--count", default=200, show_default=True)
@click.option("--hidden", is_flag=True, help="One card of each hand has its index under a thumb or the next card.")
def fans(
    folder: Path,
    decks: Path | None,
    designs: Path | None,
    backgrounds: Path | None,
    hold_out: tuple[str, ...],
    seed: int,
    count: int,
    hidden: bool,
) -> None:
    """Like `grids`, but each photo shows a fanned hand of two to five cards."""
    sources = _held_out(decks, designs, backgrounds, hold_out)
    test_sets.write(folder, test_sets.held_out_fans(sources, count, seed, hidden), quality=92)


@main.command()
@click.argument("folder", type=NEW_FOLDER)
@source_options
@click.option("--count", default=240, show_default=True)
def propped(
    folder: Path,
    decks: Path | None,
    designs: Path | None,
    backgrounds: Path | None,
    hold_out: tuple[str, ...],
    seed: int,
    count: int,
) -> None:
    """Like `grids --both`, but at every stage of a game, in 1080p, from a phone that is propped up."""
    sources = _held_out(decks, designs, backgrounds, hold_out)
    test_sets.write(folder, test_sets.propped_scenes(sources, count, seed), quality=92)


def _held_out(decks: Path | None, designs: Path | None, backgrounds: Path | None, hold_out: tuple[str, ...]) -> Sources:
    sources = Sources.gather(decks, backgrounds, hold_out, True, designs)
    if not sources.decks and not designs:
        click.echo("No held-out deck was given, so these photos are of drawn decks like those in training.", err=True)
    return sources


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--games", default=160_000, show_default=True, type=click.IntRange(1))
@click.option("--seed", default=1, show_default=True)
def coach(file: Path, games: int, seed: int) -> None:
    """Learn the values behind the coach's hints. The shipped FILE is scoring/coach/values.json."""
    from pokergrid.models.training.coach import learn_values

    learn_values(file, games, seed)


@main.command()
@click.argument("folder", type=NEW_FOLDER)
@click.option("--seed", default=2, show_default=True)
def samples(folder: Path, seed: int) -> None:
    """Write the sample photos."""
    test_sets.write(folder, test_sets.sample_scenes(seed), quality=70)


if __name__ == "__main__":
    main()

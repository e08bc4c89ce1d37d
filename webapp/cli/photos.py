"""`read` and `evaluate`."""

from pathlib import Path

import click

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import label_of
from pokergrid.scoring.errors import InputError
from pokergrid.webapp.cli.shared import PATH, json_option, print_json, warn
from pokergrid.webapp.core.files import read_input


@click.command()
@click.argument("photos", nargs=-1, required=True, metavar="PHOTO...")
@json_option
@click.pass_context
def read(context: click.Context, photos: tuple[str, ...], as_json: bool) -> None:
    """Name the cards in photos, however they lie. A card in doubt gets a question mark."""
    failed = False
    for photo in photos:
        try:
            cards, advice = context.obj.reader().read_cards(read_input(photo))
        except InputError as error:
            failed = True
            click.echo(f"pokergrid: {photo}: {error}", err=True)
            if as_json:
                print_json({"photo": photo, "error": str(error)})
            continue
        warn(f"{photo}: {sentence}" for sentence in advice)
        if as_json:
            print_json({"photo": photo, "cards": cards})
        else:
            names = [label_of(parse_cell(card["card"])) + ("(?)" if card["unsure"] else "") for card in cards]
            click.echo(f"{photo}: {' '.join(names) or 'no cards'}")
    context.exit(2 if failed else 0)


@click.command()
@click.argument("labels", type=PATH)
@json_option
@click.option("--contact-sheet", "sheet", type=PATH, metavar="FILE", help="Draw the misreads in a .png or .jpg.")
@click.option(
    "--weights", type=click.Path(exists=True, file_okay=False, path_type=Path), help="Try newly trained weights."
)
@click.option(
    "--learn", "learn_from", type=PATH, metavar="LABELS", help="First learn the deck from these other photos."
)
def evaluate(labels: Path, as_json: bool, sheet: Path | None, weights: Path | None, learn_from: Path | None) -> None:
    """Measure the card reader on labelled photos, one JSON line each."""
    from pokergrid.webapp.cli import evaluation

    evaluation.evaluate(labels, as_json, sheet, weights, learn_from)

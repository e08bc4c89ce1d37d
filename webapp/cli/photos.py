"""`read` and `evaluate`."""

import sys
from dataclasses import asdict
from pathlib import Path

import click

from pokergrid.scoring.errors import InputError
from pokergrid.webapp.cli.shared import PATH, about, json_option, print_json, warn
from pokergrid.webapp.files import read_input, replacing

SHEET_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG"}


@click.command()
@click.argument("photos", nargs=-1, required=True, metavar="PHOTO...")
@json_option
@click.pass_context
def read(context: click.Context, photos: tuple[str, ...], as_json: bool) -> None:
    """Name the cards in photos, however they lie. A card in doubt gets a question mark."""
    from pokergrid.scoring.card_text import parse_cell
    from pokergrid.scoring.cards import label_of
    from pokergrid.vision import name_cards, read_photo

    failed = False
    for photo in photos:
        try:
            reading = read_photo(read_input(photo))
        except InputError as error:
            failed = True
            click.echo(f"pokergrid: {photo}: {error}", err=True)
            if as_json:
                print_json({"photo": photo, "error": str(error)})
            continue
        cards = name_cards(reading)
        if not cards or any(card.unsure for card in cards):
            warn(f"{photo}: {advice}" for advice in reading.advice)
        if as_json:
            print_json({"photo": photo, "cards": list(map(asdict, cards))})
        else:
            names = [label_of(parse_cell(card.card)) + "(?)" * card.unsure for card in cards]
            click.echo(f"{photo}: {' '.join(names) or 'no cards'}")
    context.exit(2 if failed else 0)


@click.command()
@click.argument("labels", type=PATH)
@json_option
@click.option("--contact-sheet", "sheet", type=PATH, metavar="FILE", help="Draw the misreads in a .png or .jpg.")
@click.option(
    "--weights", type=click.Path(exists=True, file_okay=False, path_type=Path), help="Try newly trained weights."
)
@click.option("--learn", "lessons", type=PATH, metavar="LABELS", help="First learn the deck from these other photos.")
def evaluate(labels: Path, as_json: bool, sheet: Path | None, weights: Path | None, lessons: Path | None) -> None:
    """Measure the card reader on labelled photos, one JSON line each."""
    from pokergrid.vision import evaluate as measuring
    from pokergrid.vision.contact_sheet import contact_sheet
    from pokergrid.vision.runtime import load_networks

    if sheet and sheet.suffix.lower() not in SHEET_FORMATS:
        raise InputError("The contact sheet must be a .png or a .jpg.")
    with about(labels):
        wanted = measuring.parse_labels(read_input(str(labels)), labels.parent)
    networks, deck = load_networks(weights), None
    if lessons:
        with about(lessons):
            deck = measuring.learn(measuring.parse_labels(read_input(str(lessons)), lessons.parent), networks)
    with click.progressbar(wanted, file=sys.stderr, hidden=not sys.stderr.isatty()) as progress:
        outcomes = [measuring.assess(label, networks, deck) for label in progress]
    if sheet:
        with replacing(sheet) as stream:
            contact_sheet(outcomes).save(stream, SHEET_FORMATS[sheet.suffix.lower()])
    kinds = {"real": False, "synthetic": True}
    groups = {kind: [each for each in outcomes if each.label.synthetic == wanted] for kind, wanted in kinds.items()}
    figures = {kind: measuring.figures(group) for kind, group in groups.items() if group}
    misreads = [outcome for outcome in outcomes if not outcome.wholly_right]
    if as_json:
        print_json({**figures, "misreads": [outcome.to_json() for outcome in misreads]})
        return
    for outcome in misreads:
        click.echo(outcome)
    for kind, found in figures.items():
        click.echo(
            f"{found['photos']} {kind} photos: {found['cards_right']} of {found['cards']} cards right "
            f"({found['cards_right_share']:.2%}), {found['invented']} invented, {found['wholly_right']} photos wholly "
            f"right, {found['silent']} silent, {found['flags_per_photo']:.2f} flags a photo"
        )

"""The work of `pokergrid evaluate`."""

import sys
from pathlib import Path

import click

from pokergrid.scoring.errors import InputError
from pokergrid.vision.evaluation import outcomes as measuring
from pokergrid.vision.evaluation.contact_sheet import contact_sheet
from pokergrid.vision.evaluation.labels import parse_labels
from pokergrid.vision.native import load_model
from pokergrid.vision.thresholds import SHIPPED_WEIGHTS
from pokergrid.webapp.cli.shared import naming_file, print_json
from pokergrid.webapp.core.files import check_not_input, read_input, replacing

SHEET_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG"}


def evaluate(labels: Path, as_json: bool, sheet: Path | None, weights: Path | None, learn_from: Path | None) -> None:
    """Prints the figures and the misreads for a label file."""
    if sheet and sheet.suffix.lower() not in SHEET_FORMATS:
        raise InputError("The contact sheet must be a .png or a .jpg.")
    with naming_file(labels):
        wanted = parse_labels(read_input(str(labels)), labels.parent)
    check_not_input(sheet, [labels, *(file for label in wanted for file in (label.file, *label.more_files))])
    model, deck = load_model(weights or SHIPPED_WEIGHTS), None
    if learn_from:
        with naming_file(learn_from):
            known = parse_labels(read_input(str(learn_from)), learn_from.parent)
            check_not_input(sheet, [learn_from, *(label.file for label in known)])
            deck = measuring.learn(known, model)
    with click.progressbar(wanted, file=sys.stderr, hidden=not sys.stderr.isatty()) as progress:
        outcomes = [measuring.assess(label, model, deck) for label in progress]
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
            f"right, {found['silent']} silent, {sum(each.is_mostly_missed for each in groups[kind])} mostly missed, "
            f"{found['flags_per_photo']:.2f} flags a photo; "
            f"of {found['backs']} backs, {found['backs_sure']} sure and {found['backs_flagged']} flagged"
        )

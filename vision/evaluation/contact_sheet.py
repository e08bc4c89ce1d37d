"""A picture of the misreads: a row for each photo, with the cards that were wrong or doubted cut out beside it."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from pokergrid.vision.evaluation.outcomes import Outcome
from pokergrid.vision.native import NATIVE
from pokergrid.vision.native.decode import open_photo
from pokergrid.vision.photo.crops import Cropper, Window

ROW_HEIGHT = 290
PHOTO_SIZE = (360, 260)
CARD = Window(-0.1, -0.08, 1.1, 1.08, 150, 210)
MAX_CARDS = 6
MAX_ROWS = 60
RIGHT, DOUBTED, WRONG = "#2ecc71", "#ffb300", "#ff3b30"


def contact_sheet(outcomes: Sequence[Outcome]) -> Image.Image:
    failures = [outcome for outcome in outcomes if not outcome.wholly_right][:MAX_ROWS]
    sheet = Image.new("RGB", (PHOTO_SIZE[0] + MAX_CARDS * (CARD.width + 6), ROW_HEIGHT * len(failures) or 30))
    pen = ImageDraw.Draw(sheet)
    pen.font = ImageFont.load_default(16)
    if not failures:
        pen.text((4, 4), f"No misreads in {len(outcomes)} photos.")
    for row, outcome in enumerate(failures):
        top, photo = row * ROW_HEIGHT, open_photo(outcome.label.file.read_bytes())
        kind = " (synthetic)" if outcome.label.synthetic else ""
        pen.text((4, top + 4), f"{outcome.label.file.name}{kind}   missed: {' '.join(outcome.missed) or 'none'}")
        small = Image.fromarray(photo.pixels)
        small.thumbnail(PHOTO_SIZE)
        sheet.paste(small, (0, top + 26))
        if outcome.label.more_files:
            continue
        for card in outcome.seen:
            colour = WRONG if card in outcome.invented else DOUBTED if card.unsure else RIGHT
            outline = np.array(card.corners) * small.width / photo.size[0] + (0, top + 26)
            pen.polygon(outline.ravel().tolist(), outline=colour)
        suspects = [*outcome.invented, *(card for card in outcome.seen if card.unsure and card not in outcome.invented)]
        for column, card in enumerate(suspects[:MAX_CARDS]):
            left = PHOTO_SIZE[0] + 6 + column * (CARD.width + 6)
            crop = Cropper(photo.pixels, NATIVE).crop(np.array(card.corners) / photo.reduction, CARD)
            sheet.paste(Image.fromarray(crop), (left, top + 26))
            caption = f"{card.card} {card.confidence:.2f}{' flagged' * card.unsure}"
            pen.text((left, top + 30 + CARD.height), caption, WRONG if card in outcome.invented else DOUBTED)
    return sheet

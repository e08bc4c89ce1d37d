"""Poker Parry hands in a photo. The photo is not kept: the player confirms the cards by playing them."""

from typing import NamedTuple

from pokergrid.scoring.cards import JOKER, Card
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.parry import ParryTable, labels
from pokergrid.webapp.core.reader import CardReader, Scan
from pokergrid.webapp.core.wording import counted


class SeenHands(NamedTuple):
    clusters: list[list[Card]]
    doubted: list[Card]
    notes: list[str]


def read_hands(data: bytes | Scan, table: ParryTable, reader: CardReader) -> SeenHands:
    """Returns the cards in a photo that are still to be played. Raises `InputError` if it shows no face-up card."""
    seen = reader.read_hands(data, table.played_cards)
    cards = {cell: unsure for cell, unsure in seen.cards if isinstance(cell, Card)}
    if not cards:
        raise InputError(
            " ".join(["No face-up cards were found, so lay them side by side and try again.", *seen.advice])
        )
    # No picture can show a card that lies wholly under another, so the player must count.
    notes = [f"{counted(len(cards), 'card')} read. If you have more, add the hidden one by hand."]
    if played := [card for card in cards if table.location_of(card)]:
        notes.append(f"Left out, because already played: {labels(played)}.")
    if unread := sum(cell is JOKER or (unsure and not cell) for cell, unsure in seen.cards):
        notes.append(f"{counted(unread, 'card')} could not be read, or may be hidden: add any that is missing by hand.")
    if any(unsure for _, unsure in seen.cards):
        notes += seen.advice
    return SeenHands(seen.clusters, [card for card in cards if cards[card] and card not in played], notes)

"""The cards of Poker Parry hands in a photo. The photo is not kept: the player confirms the cards by playing them."""

from dataclasses import dataclass

from pokergrid.scoring.cards import JOKER, Card
from pokergrid.scoring.parry import Table, labels
from pokergrid.vision.clusters import find_clusters
from pokergrid.vision.errors import PhotoError
from pokergrid.vision.learning import LearntDeck
from pokergrid.vision.naming import judge
from pokergrid.vision.reader import look_at
from pokergrid.webapp.wording import counted


@dataclass(frozen=True)
class SeenHands:
    clusters: list[list[Card]]
    doubted: list[Card]
    notes: list[str]


def read_hands(data: bytes, table: Table, deck: LearntDeck | None = None) -> SeenHands:
    reading, _ = look_at(data, deck=deck)
    verdicts = judge(reading.evidence)
    cards = {index: verdict.cell for index, verdict in enumerate(verdicts) if isinstance(verdict.cell, Card)}
    if not cards:
        raise PhotoError(
            " ".join(["No face-up cards were found, so lay them side by side and try again.", *reading.advice])
        )
    notes = []
    if played := [card for card in cards.values() if table.location_of(card)]:
        notes.append(f"Left out, because already played: {labels(played)}.")
    if unread := sum(verdict.cell is JOKER or (verdict.unsure and not verdict.cell) for verdict in verdicts):
        notes.append(f"{counted(unread, 'card')} could not be read: add what is missing by hand.")
    if any(verdict.unsure for verdict in verdicts):
        notes += reading.advice
    live = [index for index, card in cards.items() if card not in played]
    clusters = [[cards[live[place]] for place in cluster] for cluster in find_clusters(reading.corners[live])]
    return SeenHands(clusters, [cards[index] for index in live if verdicts[index].unsure], notes)

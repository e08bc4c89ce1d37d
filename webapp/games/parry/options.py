"""Poker Parry's variations, as forms, flags and sheets name them."""

from pokergrid.scoring.hands import Kind, order
from pokergrid.scoring.parry import ParryOptions, Way
from pokergrid.webapp.core.game import Variation

TITLE = "Poker Parry"
WAYS = {
    "": ("Classic", "A beaten hand goes to the graveyard."),
    Way.RECYCLE: ("Recycle", "A beaten hand goes back to the discard pile."),
    Way.POINTS: ("Points", "Nothing is beaten; better hands score more."),
}
VARIATIONS = (
    Variation("variation", "Way to play", choices=WAYS, excludes={Way.POINTS: ["standard"]}),
    Variation("standard", "Standard order", "A flush and a full house beat a straight, as in poker. Not with Points."),
)


def describe(options: ParryOptions) -> str:
    """Returns the names of the chosen variations."""
    return WAYS[options.variation or ""][0] + (", Standard order" if options.standard else "")


def hand_points(options: ParryOptions) -> dict[Kind, int]:
    """Returns what each kind of hand is worth, weakest first."""
    return {kind: options.points(kind) for kind in order(not options.standard)[1:]}

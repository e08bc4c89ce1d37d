"""What can be wrong with a photo or a card in it. Stored games name these, so they need no imaging library."""

from enum import StrEnum


class PhotoFault(StrEnum):
    DARK = "dark"
    BLURRED = "blurred"
    SMALL = "small"
    STEEP = "steep"
    CUT_OFF = "cut_off"
    MIRRORED = "mirrored"

    @property
    def advice(self) -> str:
        """The sentence that tells the player."""
        return {
            PhotoFault.DARK: "The photo is dark: turn on a light.",
            PhotoFault.BLURRED: "The photo is blurred: hold the phone still.",
            PhotoFault.SMALL: "The cards are small in the photo: move closer.",
            PhotoFault.STEEP: "The photo is taken from too low: hold the phone over the cards.",
            PhotoFault.CUT_OFF: "Some cards are cut off at the edge: step back a little.",
            PhotoFault.MIRRORED: "The photo is a mirror image, so it was flipped back.",
        }[self]


class Doubt(StrEnum):
    """Why a card is not sure."""

    COVERED = "covered"
    UNFAMILIAR = "unfamiliar"
    CUT_OFF = "cut_off"
    GLARE = "glare"
    SMALL = "small"
    BLURRED = "blurred"
    TWICE = "twice"
    UNCLEAR = "unclear"

    @property
    def is_binding(self) -> bool:
        """Whether it holds however clearly the card reads. The others only explain why one reads badly."""
        return self in (Doubt.COVERED, Doubt.UNFAMILIAR)

    @property
    def words(self) -> str:
        return {
            Doubt.COVERED: "Something lies over this card, or under it.",
            Doubt.UNFAMILIAR: "This does not look like the cards that the reader knows.",
            Doubt.CUT_OFF: "This card is cut off at the edge of the photo.",
            Doubt.GLARE: "There is glare on this card.",
            Doubt.SMALL: "This card is too small in the photo.",
            Doubt.BLURRED: "This card is blurred.",
            Doubt.TWICE: "This looks like a card that was seen in another place too.",
            Doubt.UNCLEAR: "This card is hard to read.",
        }[self]

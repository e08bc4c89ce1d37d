"""What can be wrong with a photo. Stored games name these too, so they need no imaging library."""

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

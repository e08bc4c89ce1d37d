"""Puts the differences between two states of a game's grids into words."""

from collections.abc import Iterator, Sequence

from pokergrid.scoring.cards import Cell, code_of
from pokergrid.scoring.grid import LINES, PLACES, Place, place_name
from pokergrid.scoring.photo_faults import PhotoFault
from pokergrid.scoring.sudoku import PickedHands
from pokergrid.scoring.table import KEEP, MIDDLE, STEAL, Turn
from pokergrid.scoring.turn_record import TurnRecord
from pokergrid.webapp.core.conflicts import Shown
from pokergrid.webapp.core.photos import GridPhoto
from pokergrid.webapp.core.wording import counted, listed
from pokergrid.webapp.games.sudoku.seat import Seat, position_key

MOVED = "This grid has just been turned, given away or replaced. Look again, and choose once more."
MAX_STRAYS = 9
ROTATIONS = {90: "clockwise", 180: "half way round"}


def card_name(cell: Cell) -> str:
    return cell.label if cell else "face down"


def photo_warnings(grids: Sequence[GridPhoto]) -> list[str]:
    """Returns what must be said of a photo: that it was mirrored, or shows many cards besides its grids."""
    warnings = [PhotoFault.MIRRORED.advice] if PhotoFault.MIRRORED in grids[0].photo.faults else []
    if (left_out := len(grids[0].photo.reading["corners"]) - sum(len(grid.window) for grid in grids)) > MAX_STRAYS:
        taken = "Only one grid was read" if len(grids) == 1 else "The two fullest grids were read"
        warnings.append(f"{taken}, and {left_out} other cards were left out: check whose grid this is.")
    return warnings


def shown_grids(names: Sequence[str], seats: Sequence[Seat]) -> Iterator[tuple[str, Shown]]:
    """Yields what a page may have shown of the grids. The reader's own change of mind about a card is no change."""
    for number, (name, seat) in enumerate(zip(names, seats, strict=True)):
        yield f"player {number}", Shown(name, MOVED, False)
        yield f"stamp {number}", Shown(seat.stamp, MOVED, False)
        yield f"grid {number}", Shown(seat.version, f"{name}'s grid has just changed.")
        yield f"cards {number}", Shown(seat.cards_version, f"{name}'s grid has just changed.")
        for place in PLACES:
            message = f"Someone else has just made {name}, {place_name(place)} {card_name(seat.grid[place])}."
            given = code_of(seat.given[place]) if place in seat.given else ""
            yield f"card {position_key((number, place))}", Shown(given, message)
        for at, (line, kind) in enumerate(zip(LINES, (seat.picks or PickedHands()).kinds, strict=True)):
            message = f"Someone else has just picked {kind.label.lower() if kind else 'anew'} for {line.name.lower()}."
            yield f"pick {number} {at}", Shown(kind or "", message)


def grid_changes(names: Sequence[str], before: Sequence[Seat], after: Sequence[Seat]) -> Iterator[str]:
    if before != after == before[::-1]:
        yield "The grids changed owners"
        return
    for name, old, new in zip(names, [*before, Seat()], after, strict=False):
        if rotation := _rotation(old, new):
            yield f"{name}'s grid turned {rotation}"
        elif new.adds_photo_to(old):
            yield f"Another photo for {name}"
        elif new.replaces(old) and new != old:
            yield f"New {'photo' if new.photos else 'typed grid'} for {name}"
        elif old.picks and not new.picks:
            yield f"{name} went back from picked hands to cards"
        elif new.picks:
            for line, was, now in zip(LINES, (old.picks or PickedHands()).kinds, new.picks.kinds, strict=True):
                if now and now is not was:
                    what = f"{was.label} corrected to {now.label}" if was else f"{now.label} picked"
                    yield f"{name}, {line.name.lower()}: {what}"
        elif new.oriented != old.oriented:
            yield f"Confirmed which way round {name}'s grid lies"
        else:
            yield from _card_changes(name, old, new)


def turn_sentence(names: Sequence[str], turn: Turn, is_open: bool = False) -> str:
    """Returns, for example, "Ann flipped 7♥ and swapped it with K♠ from the middle"."""
    flip, (kind, _, card) = f"{names[turn.player]} flipped {card_name(turn.flipped)}", turn.move
    if kind == KEEP:
        return flip if is_open else f"{flip} and kept it"
    if kind == STEAL:
        victim = names[1 - turn.player]
        reply = f". {victim} moved {card_name(turn.flipped)} to {place_name(turn.reply)}" if turn.reply else ""
        return f"{flip} and stole {victim}'s {card_name(card)} with it{reply}"
    other = card.label if card else "a face-down card"
    return f"{flip} and swapped it with {other}{' from the middle' if kind == MIDDLE else ''}"


def turn_changes(
    names: Sequence[str], before: TurnRecord | None, after: TurnRecord | None, is_open: bool, was_open: bool
) -> Iterator[str]:
    """Yields a phrase for each turn that is new, or whose move is."""
    old, new = (record.turns if record else [] for record in (before, after))
    if was_open and not is_open and old == new:
        old = old[:-1]
    # Turns that differ in more than a move have been corrected or rotated, which other phrases say.
    if [turn[:3] for turn in old] == [turn[:3] for turn in new[: len(old)]] and old[:-1] == new[: len(old[:-1])]:
        for number, turn in enumerate(new):
            if old[number : number + 1] != [turn]:
                yield turn_sentence(names, turn, is_open and number == len(new) - 1)


def _rotation(old: Seat, new: Seat) -> str | None:
    ways = (words for degrees, words in ROTATIONS.items() if old.rotated(degrees).for_reader == new.for_reader)
    return next(ways, None) if new.stamp != old.stamp and not (new.picks or new.is_empty) else None


def _card_changes(name: str, old: Seat, new: Seat) -> Iterator[str]:
    def what(place: Place) -> str:
        was, now = card_name(old.grid[place]), card_name(new.grid[place])
        if place not in new.given:
            return f"{was} taken away"
        return (
            f"{now} confirmed" if was == now else f"{was} corrected to {now}" if old.grid[place] else f"{now} entered"
        )

    places = [at for at in PLACES if old.given.get(at, "") != new.given.get(at, "") or at in old.doubted - new.doubted]
    if len(confirmed := [at for at in places if at in new.given and old.grid[at] == new.grid[at]]) > 1:
        yield f"{counted(len(confirmed), 'card')} checked for {name}"
        places = [place for place in places if place not in confirmed]
    yield from (f"{name}, {place_name(place)}: {what(place)}" for place in places)


def losses(names: Sequence[str], before: Sequence[Seat], after: Sequence[Seat]) -> Iterator[str]:
    """Yields a sentence for each grid that has lost entered cards or hands which the player did not ask to change."""
    for name, old, new in zip(names, before, after, strict=False) if after != before[::-1] else ():
        lost = [cell.label for at, cell in old.given.items() if cell and new.given.get(at) != cell]
        if new.adds_photo_to(old):
            if count := len(old.given) - len(new.given):
                yield f"The new photo differs from {counted(count, 'card')} entered for {name}."
        elif new.replaces(old):
            if new != old and not _rotation(old, new) and (lost or old.picks):
                what = "photo" if new.photos else "typed grid"
                entered = "the hands" if old.picks else counted(len(lost), "card")
                yield f"The new {what} replaced {entered} entered for {name}. Undo brings that back."
        elif old.picks and lost:
            yield f"Left out, because the other grid now has them: {listed(lost)}."

"""Grids as text on the page **Type cards**. A card in doubt is offered with a question mark, such as `9C?`."""

import re
from dataclasses import replace

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import NO_CARD, Cell, code_of
from pokergrid.scoring.grid import PLACES, SIDE, Grid, place_name
from pokergrid.scoring.grid_text import parse_named_grids
from pokergrid.scoring.names import name_key
from pokergrid.scoring.sudoku import Options, score
from pokergrid.webapp.core.conflicts import ConflictError, Seen, Values, values_of
from pokergrid.webapp.games.sudoku.continuing import SAME_GRID
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.seat import Position, Seat, cards_in_common, position_key
from pokergrid.webapp.games.sudoku.wording import card_name

_OF_GRIDS = ("stamp ", "grid ", "player ")
_DOUBTED = re.compile(r"\b((?:10|[2-9TJQKA])[SHDC♠♥♦♣]|JK)\?", re.IGNORECASE)


def shown_values(game: SudokuGame) -> dict[str, str]:
    """Returns what the page shows: each position's word, and each grid's stamp and version."""
    words = {position_key(at): _word(cell, at[1] in game.seats[at[0]].unsure) for at, cell in game.cells.items()}
    return words | {key: value for key, value in values_of(game.shown()).items() if key.startswith(_OF_GRIDS)}


def grid_as_text(seat: Seat) -> str:
    words = [_word(cell, place in seat.unsure) for place, cell in seat.grid.items()]
    rows = [" ".join(words[start : start + SIDE]) for start in range(0, len(words), SIDE)]
    return "\n".join(rows) if any(seat.grid.cells) else ""


def read_text(game: SudokuGame, seat: int, text: str, seen: Seen) -> tuple[dict[int, Seat], dict[Position, Cell]]:
    """Returns the new grids and the corrected cards in a text for this seat, or for the players whom it names.

    Only the cards that differ from those `seen` change. Raises `ConflictError` if someone else has changed them too.
    """
    seen, typed = _completed(seen, game), _words_by_seat(game, seat, text)
    grids = {number: Grid(tuple(map(_cell, words))) for number, words in typed.items()}
    score(list(grids.values()), Options(jokers=True))
    _check_not_moved(game, [number for number in typed if number < len(game.seats)], seen)
    new = [number for number, grid in grids.items() if _is_another_grid(game, number, grid, seen)]
    sent = {
        position_key((n, at)): word for n in typed if n not in new for at, word in zip(PLACES, typed[n], strict=True)
    }
    return {number: Seat.typed(grids[number]) for number in new}, _edits(game, sent, seen)


def checked_cards(game: SudokuGame, chosen: Values, seen: Seen) -> dict[Position, Cell]:
    """Returns the cards chosen on the page of doubts. Accepting a guess never undoes someone else's correction."""
    positions = {key: position for position in game.cells if (key := position_key(position)) in chosen}
    seen.require({key: game.shown()[key] for key in {f"stamp {seat}" for seat, _ in positions.values()}})
    words = {key: code_of(parse_cell(chosen[key])) for key in positions}
    accepted = {at: _cell(words[key]) for key, at in positions.items() if words[key] == seen.values[key][:2]}
    corrected = _edits(
        game, {key: words[key] for key, at in positions.items() if at not in accepted}, _completed(seen, game)
    )
    return {at: cell for at, cell in accepted.items() if at[1] not in game.seats[at[0]].given} | corrected


def _completed(seen: Seen, game: SudokuGame) -> Seen:
    """Returns what was seen, with the present value for anything that the form left out."""
    return replace(seen, values={**shown_values(game), **seen.values})


def _word(cell: Cell, unsure: bool) -> str:
    return code_of(cell) + ("?" if unsure and cell else "")


def _cell(word: str) -> Cell:
    return parse_cell(word[:2])


def _words_by_seat(game: SudokuGame, seat: int, text: str) -> dict[int, list[str]]:
    """Returns the 25 words of each grid in the text, by the seat that it is for."""
    found, undoubted = (parse_named_grids(_DOUBTED.sub(marked, text)) for marked in (r"\1", NO_CARD))
    owners = {name_key(name): number for number, name in enumerate(game.names)}
    named = [owners.get(name_key(each.name or "")) for each in found]
    if len(found) == 2:
        seats = [1, 0] if named[0] == 1 or named[1] == 0 else [0, 1]
    else:
        seats = [seat if named[0] is None else named[0]]
    return {
        number: [_word(cell, sure.grid[place] is None) for place, cell in each.grid.items()]
        for number, each, sure in sorted(zip(seats, found, undoubted, strict=True), key=lambda item: item[0])
    }


def _check_not_moved(game: SudokuGame, seats: list[int], seen: Seen) -> None:
    """Raises `ConflictError` if the places that the page showed are no longer the same places."""
    for number in seats:
        if seen.values[f"grid {number}"] and seen.values[f"stamp {number}"] != game.seats[number].stamp:
            raise ConflictError(
                f"{game.names[number]}'s grid has just been turned, given away or replaced. It is now:\n"
                + (grid_as_text(game.seats[number]) or "empty"),
                seen.answer("Use mine", shown_values(game)),
            )


def _is_another_grid(game: SudokuGame, number: int, typed: Grid, seen: Seen) -> bool:
    """Whether the text replaces the grid, as opposed to correcting it or adding to it."""
    if number >= len(game.seats) or game.seats[number].picks:
        return True
    shown = Grid(tuple(_cell(seen.values[position_key((number, place))]) for place in PLACES))
    if not any(shown.cells):
        return game.seats[number].is_empty or seen.values[f"stamp {number}"] != game.seats[number].stamp
    return cards_in_common(typed, shown) < min(SAME_GRID, sum(map(bool, shown.cells)) // 2)


def _edits(game: SudokuGame, sent: Values, seen: Seen) -> dict[Position, Cell]:
    """Returns the cards that the player altered or confirmed."""
    positions, now = {position_key(position): position for position in game.cells}, shown_values(game)
    # The reader's own change of mind is nobody's input, so it makes no clash.
    current = {key: now[key] if at[1] in game.seats[at[0]].given else seen.values[key] for key, at in positions.items()}

    def describe(key: str) -> str:
        theirs, ours = card_name(game.cells[positions[key]]), card_name(_cell(sent[key]))
        return f"{place_name(positions[key][1]).capitalize()} is now {theirs}, and you typed {ours}."

    return {positions[key]: _cell(word) for key, word in seen.merge(sent, current, describe).items()}

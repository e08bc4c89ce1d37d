"""Asks the reader for a game's cards, and says which may have been misread."""

from dataclasses import replace

from pokergrid.scoring.cards import DECK, Cell
from pokergrid.webapp.games.sudoku.game import NamedCard, Position, Seat, SudokuGame
from pokergrid.webapp.games.sudoku.report import rest_of_deck
from pokergrid.webapp.reader.protocol import GridInput, LazyReader, ReadCard

MAX_ALTERNATIVES = 3
IN_USE_WEIGHT = 0.2
"""How much an alternative's probability counts if that card surely lies elsewhere."""
FEW_MISSING = 6


def read_alone(game: SudokuGame, seat: Seat, reader: LazyReader) -> Seat:
    """Returns a seat named by its own photos, as if the game had no other grid."""
    (grid,) = reader().name_grids([GridInput(seat.photos, seat.given)], game.options.jokers)
    return replace(seat, named={place: NamedCard(card.cell, card.unsure) for place, card in grid.items()})


def settle(game: SudokuGame, reader: LazyReader) -> SudokuGame:
    """Returns the game with its photographed cards named afresh. Call it after changing cards, photos or jokers."""
    if not game.photos:
        return game
    grids = reader().name_grids(_inputs(game), game.options.jokers)
    read = (
        replace(seat, named={place: NamedCard(card.cell, card.unsure) for place, card in grid.items()})
        for seat, grid in zip(game.seats, grids, strict=True)
    )
    game = replace(game, seats=tuple(read))
    missing, taken = rest_of_deck(list(game.cells.values()), game.options), game.sure_positions

    def named(card: ReadCard) -> NamedCard:
        weights = {cell: odds * IN_USE_WEIGHT if cell in taken else odds for cell, odds in card.odds.items()}
        ranked = sorted(weights, key=weights.__getitem__, reverse=True)
        others = tuple(cell for cell in ranked if cell and cell != card.cell)[:MAX_ALTERNATIVES]
        return NamedCard(card.cell, card.unsure, others, round(sum(card.odds.get(each, 0) for each in missing), 9))

    for number, grid in enumerate(grids):
        game = game.with_seat(number, replace(game.seats[number], named={at: named(grid[at]) for at in grid}))
    return game


def check_grids_differ(game: SudokuGame, reader: LazyReader) -> None:
    """Raises `InputError` if a photo shows the other player's grid again."""
    if game.photos:
        reader().check_grids_differ(_inputs(game))


def suspects(game: SudokuGame) -> list[Position]:
    """Returns the unchecked cards, those likeliest to be one of the expected middle cards first."""
    suspicions = {
        (number, place): card.suspicion
        for number, seat in enumerate(game.seats)
        for place, card in seat.named.items()
        if place not in seat.given
    }
    return sorted(suspicions, key=lambda position: -suspicions[position])


def alternatives(game: SudokuGame, position: Position) -> list[Cell]:
    """Returns what else a card may be. For a gap, that is the cards still missing, if they are few."""
    if (card := game.seats[position[0]].named.get(position[1])) and card.alternatives:
        return list(card.alternatives)
    free: list[Cell] = [card for card in DECK if card not in game.sure_positions and card != game.cells[position]]
    return free if len(free) <= FEW_MISSING else []


def _inputs(game: SudokuGame) -> list[GridInput]:
    return [GridInput((), {}) if seat.picks else GridInput(seat.photos, seat.given) for seat in game.seats]

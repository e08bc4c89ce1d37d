"""What a game can teach the card reader."""

from pokergrid.scoring.cards import Cell
from pokergrid.webapp.games import Game, SudokuGame
from pokergrid.webapp.games.shots import Shot


def confirmed_cards(game: Game) -> dict[Shot, dict[int, Cell]]:
    """The cards of each grid that was well photographed, needed a player's word and has no doubt."""
    if not isinstance(game, SudokuGame) or game.is_sample:
        return {}
    cards: dict[Shot, dict[int, Cell]] = {}
    for seat, player in zip(game.seats, game.report.players, strict=True):
        is_checked = not seat.picks and not player.unsure and seat.given.keys() & seat.window.keys()
        if seat.shot and is_checked and not seat.shot.reading.advice:
            cards.setdefault(seat.shot, {}).update({card: player.grid[place] for place, card in seat.window.items()})
    return cards

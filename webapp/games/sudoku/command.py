"""`pokergrid score`, `review` and `hint`."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import datetime, time
from pathlib import Path
from typing import Any

import click

from pokergrid import scoring
from pokergrid.scoring.card_text import parse_cell, split_words
from pokergrid.scoring.cards import Cell, code_of, label_of
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import ROTATIONS, place_name
from pokergrid.scoring.limits import MAX_NAME_LENGTH, MAX_NOTE_LENGTH
from pokergrid.scoring.names import name_key
from pokergrid.scoring.sudoku import MAX_PLAYERS
from pokergrid.webapp.cli import shared
from pokergrid.webapp.core.files import check_not_input, read_input
from pokergrid.webapp.core.reader import LazyReader
from pokergrid.webapp.core.sheet import Occasion
from pokergrid.webapp.exports.formats import save
from pokergrid.webapp.games.sudoku import coach
from pokergrid.webapp.games.sudoku.files.read_back import GridFile
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.inputs import assemble, load_file, load_parts
from pokergrid.webapp.games.sudoku.options import VARIATIONS, describe
from pokergrid.webapp.games.sudoku.report import PlayerReport, SudokuReport
from pokergrid.webapp.store import games
from pokergrid.webapp.store.connection import Connection
from pokergrid.webapp.store.history import same_players


def game_arguments(command: Any) -> Any:
    """Adds what `score` and `review` both take."""
    rotations = click.Choice([*map(str, ROTATIONS)])
    for decorate in (
        shared.json_option,
        click.option("--rotate", multiple=True, type=rotations, help="Clockwise; once for each grid."),
        click.option("--name", "names", multiple=True, help="A player's name; once for each grid."),
        shared.variation_flags(VARIATIONS),
        click.argument("grids", nargs=-1, required=True, metavar="GRID [GRID]"),
    ):
        command = decorate(command)
    return command


def _load(
    reader: LazyReader,
    partial: bool,
    keep: bool,
    grids: Sequence[str],
    names: Sequence[str],
    rotate: Sequence[str],
    head_starts: Sequence[str] = (),
    **flags: Any,
) -> tuple[SudokuGame, list[GridFile]]:
    """Returns the game in these files, and the files, after printing any warnings about them."""
    if len(grids) > MAX_PLAYERS and not partial:
        raise InputError(f"A game has one grid or two, not {len(grids)}.")
    loaded, photos = [], []
    for name in grids:
        with shared.naming_file(name):
            if partial:
                photos.append(read_input(name))
            else:
                loaded.append(load_file(read_input(name), name, reader, keep))
    if partial:
        loaded.append(load_parts(photos, reader, keep))
    game = assemble(loaded, shared.given(flags), names, list(map(int, rotate)), reader, head_starts)
    advice = game.advice if game.report.unsure_count else []
    shared.warn(dict.fromkeys([*(warning for file in loaded for warning in file.warnings), *advice]))
    return game, loaded


@click.command()
@game_arguments
@click.option("--partial", is_flag=True, help="The files are one to four photos of parts of one grid.")
@click.option("--head-start", "head_starts", multiple=True, metavar="N", help="From 0 to 99; once for each grid.")
@shared.export_option
@click.option("--save", "keep", is_flag=True, help="Also keep the game in the history.")
@shared.data_option
@shared.date_option
@click.pass_obj
def score(
    context: shared.Context,
    /,
    as_json: bool,
    export: Path | None,
    keep: bool,
    data: Path | None,
    day: datetime | None,
    **arguments: Any,
) -> None:
    """Score Sudoku Poker. A GRID is a photo, a text or CSV file, one of our exports, or - for standard input."""
    check_not_input(export, arguments["grids"])
    game, loaded = _load(context.reader, keep=keep, **arguments)
    occasion = next((file.occasion for file in loaded if file.occasion), Occasion())
    occasion = replace(occasion, played=day or occasion.played)
    if export:
        shared.warn(save(game.sheet(occasion), export))
    if keep:
        with context.open_database(data) as database, database.writing() as connection:
            if is_new := not _is_stored(connection, game, occasion.played):
                label, note = occasion.label[:MAX_NAME_LENGTH], occasion.note[:MAX_NOTE_LENGTH]
                games.create(connection, game, Occasion(occasion.played, label, note))
        told = "Saved" if is_new else "Nothing was added or changed: a game with these cards, names and date is already"
        click.echo(f"{told} in {database.path.parent}", err=True)
    if as_json:
        shared.print_json(game.report.to_json())
    else:
        click.echo(report_text(game.report))


@click.command()
@game_arguments
@click.pass_obj
def review(context: shared.Context, /, as_json: bool, **arguments: Any) -> None:
    """Show each grid's best single swap, and the best layout that a search finds for its cards."""
    game, _ = _load(context.reader, partial=False, keep=False, **arguments)
    if any(seat.picks for seat in game.seats):
        raise InputError("A review needs cards, but a grid was scored by picking hands.")
    reviews = [(coach.swap_for(game, seat), coach.layout_for(game, seat)) for seat in range(len(game.seats))]
    shared.warn(game.report.doubts)
    players = []
    for player, (swap, layout) in zip(game.report.players, reviews, strict=True):
        best = {"grid": layout.grid.to_rows(), "total": layout.total}
        players.append(
            {
                "name": player.name,
                "total": player.score.total,
                "best_swap": swap and swap._asdict(),
                "best_layout": best,
            }
        )
        if not as_json:
            click.echo(f"{player.name} scores {player.score.total}. {coach.swap_sentence(player, swap)}")
            click.echo(f"{coach.layout_sentence(player, layout)}\n{layout.grid}\n")
    if as_json:
        shared.print_json({"players": players})


@click.command()
@click.argument("grids", nargs=-1, required=True, metavar="GRID [OPPONENT]")
@click.option("--flipped", required=True, metavar="CARD", help="The card just turned face up.")
@click.option("--middle", metavar="CARDS", help='The communal cards, as "4S KD". [default: those in the photo]')
@shared.variation_flags(VARIATIONS)
@shared.json_option
@click.pass_obj
def hint(context: shared.Context, /, flipped: str, middle: str | None, as_json: bool, **arguments: Any) -> None:
    """Say what to do with the card just flipped. A GRID has ?? for each face-down card."""
    game, _ = _load(context.reader, partial=False, keep=False, names=(), rotate=(), **arguments)
    if middle is not None:
        game = replace(game, middle=())
    position = coach.position_of(game, 0, for_command=True)
    cards = (
        [code_of(cell) for cell in position.middle]
        if middle is None
        else [word for word in split_words(middle) if word]
    )
    found = scoring.hint(position.grid, flipped, cards, game.options, position.opponent)
    if as_json:
        shared.print_json(asdict(found))
    else:
        click.echo(f"{coach.hint_sentence(parse_cell(flipped), found)} {found.reason}")


def _is_stored(connection: Connection, game: SudokuGame, played: datetime) -> bool:
    def cards(each: Any) -> set[object]:
        return {(name_key(name), seat.picks or seat.grid) for name, seat in zip(each.names, each.seats, strict=True)}

    midnight = datetime.combine(played.date(), time())
    return any(cards(each.game) == cards(game) for each in same_players(connection, game, midnight, played.date()))


def report_text(report: SudokuReport) -> str:
    boards = [_board(player) for player in report.players]
    return "\n\n".join(
        [
            *(boards if not report.uses_written else []),
            "\n".join([f"{report.headline} ({describe(report.options)})", *report.notes]),
        ]
    )


def _board(player: PlayerReport) -> str:
    lines = [player.name]
    for line in player.score.lines:
        cards = "".join(
            f"{label_of(player.grid[place]):>6}{'?' if place in player.unsure else ' '}" for place in line.line.places
        )
        remark = "" if line.counted else "  not counted"
        lines.append(
            f"  {line.line.name:<11}{'' if player.picks else cards}  {line.hand.label:<16}{line.points:>2}{remark}"
        )
    lines.append(f"  Total {player.score.total}")
    for title, places in (("In doubt", player.unsure), ("Protected", player.score.protected)):
        if places:
            cards = "; ".join(f"{_label_or_words(player.grid[place])} at {place_name(place)}" for place in places)
            lines.append(f"  {title}: {cards}")
    return "\n".join(lines)


def _label_or_words(cell: Cell) -> str:
    return label_of(cell) if cell else "a card that is face down or could not be read"


COMMANDS = (score, review, hint)

"""`pokergrid score`, `review` and `hint`."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from pokergrid import scoring
from pokergrid.scoring.card_text import parse_cell, split_words
from pokergrid.scoring.cards import code_of
from pokergrid.scoring.coach import turn_review
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import ROTATIONS
from pokergrid.scoring.sudoku import MAX_PLAYERS
from pokergrid.scoring.table import Move
from pokergrid.scoring.turn_record import TurnRecord
from pokergrid.webapp.cli import shared
from pokergrid.webapp.core.files import check_not_input, read_input
from pokergrid.webapp.core.reader import LazyReader
from pokergrid.webapp.core.sheet import Occasion
from pokergrid.webapp.games.sudoku import coach
from pokergrid.webapp.games.sudoku.files.read_back import GridFile
from pokergrid.webapp.games.sudoku.follow_command import follow
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.inputs import assemble, load_file, load_parts
from pokergrid.webapp.games.sudoku.options import VARIATIONS
from pokergrid.webapp.games.sudoku.printing import export_and_save, report_text
from pokergrid.webapp.games.sudoku.wording import turn_sentence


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
@shared.save_option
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
    export_and_save(context, game, occasion, export, keep, data)
    if as_json:
        shared.print_json(game.report.to_json())
    else:
        click.echo(report_text(game.report))


@click.command()
@game_arguments
@click.pass_obj
def review(context: shared.Context, /, as_json: bool, **arguments: Any) -> None:
    """Show each grid's best swap and best layout; for a record of turns, also par, luck and what each turn cost."""
    game, _ = _load(context.reader, partial=False, keep=False, **arguments)
    if any(seat.picks for seat in game.seats):
        raise InputError("A review needs cards, but a grid was scored by picking hands.")
    players: list[dict[str, Any]] = [{"name": each.name, "total": each.score.total} for each in game.report.players]
    lines: list[str] = []
    for seat, player in enumerate(game.report.players if game.report.score.complete or not game.turns else ()):
        swap, layout = coach.swap_for(game, seat), coach.layout_for(game, seat)
        best = {"grid": layout.grid.to_rows(), "total": layout.total}
        players[seat] |= {"best_swap": swap and swap._asdict(), "best_layout": best}
        lines.append(f"{player.name} scores {player.score.total}. {coach.swap_sentence(player, swap)}")
        lines.append(f"{coach.layout_sentence(player, layout)}\n{layout.grid}\n")
    shared.warn(game.report.doubts)
    found = turn_review.review_to_json(game.names, game.turns) if game.turns else {"players": players}
    if as_json:
        shared.print_json(found | {"players": [old | new for old, new in zip(found["players"], players, strict=True)]})
    else:
        click.echo("\n".join([*lines, *(_review_lines(game.names, game.turns) if game.turns else ())]))


def _review_lines(names: Sequence[str], turns: TurnRecord) -> Iterator[str]:
    found = turn_review.review(turns)
    for (number, (best, cost)), turn in zip(found.turns.items(), turns.turns, strict=True):
        if best != turn.move and (cost is None or cost >= coach.TOO_SMALL_TO_MATTER):
            better = coach.move_sentence(turn.flipped, best, with_place=True)
            price = f", which cost {cost:.1f}" if cost else ""
            yield f"{number + 1:>2}. {turn_sentence(names, turn)}{price}. The coach: {better}"
    for name, account in zip(names, found.players, strict=True):
        yield f"{name}, {account.total}: {' '.join(coach.account_sentences(name, account))}"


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
    table = coach.table_for_hint(game, 0)
    cards = list(map(code_of, table.middle)) if middle is None else [word for word in split_words(middle) if word]
    found = scoring.hint(table.grids[0], flipped, cards, game.options, *table.grids[1:])
    if as_json:
        shared.print_json(asdict(found))
    else:
        move = Move(found.move, found.place, parse_cell(found.card) if found.card else None)
        click.echo(f"{coach.move_sentence(parse_cell(flipped), move, with_place=True)} {found.reason}")


COMMANDS = (score, review, hint, follow)

"""`pokergrid follow`."""

import sys
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.names import check_distinct
from pokergrid.scoring.sudoku import MAX_PLAYERS, Method
from pokergrid.scoring.table import Turn
from pokergrid.webapp.cli import shared
from pokergrid.webapp.core.files import check_not_input, read_input
from pokergrid.webapp.core.photos import GridPhoto
from pokergrid.webapp.core.reader import LazyReader
from pokergrid.webapp.core.sheet import Occasion
from pokergrid.webapp.games.sudoku.following import ANOTHER_GAME, MAX_HELD, grids_in, sight
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.options import VARIATIONS
from pokergrid.webapp.games.sudoku.printing import export_and_save, report_text
from pokergrid.webapp.games.sudoku.wording import turn_sentence


class Follower:
    def __init__(self, game: SudokuGame, reader: LazyReader) -> None:
        self.game, self._reader, self._mark = game, reader, ""
        self._read_table, self._held = reader().start_following(), deque[bytes](maxlen=MAX_HELD)

    def see(self, picture: bytes, is_only_look: bool = False) -> bool:
        """Adds a picture to the game, and returns whether a second look at the same table is needed."""
        grids = grids_in(picture, self.game, self._read_table)
        if not (grids and self._held):
            return self._add_or_hold(picture, grids, is_only_look)
        # Now that it is known where the cards lie, the earlier pictures may show them too.
        pictures = [*self._held, picture]
        self._held.clear()
        for each in pictures:
            self._add_or_hold(each, grids_in(each, self.game, self._read_table), is_only_look)
        return bool(self._mark or self._held)

    def _add_or_hold(self, picture: bytes, grids: list[GridPhoto], is_only_look: bool) -> bool:
        if not grids:
            self._held.append(picture)
            return True
        self._held.clear()
        self._add(grids, is_only_look)
        return bool(self._mark)

    def _add(self, grids: list[GridPhoto], is_only_look: bool) -> None:
        found = sight(self.game, grids, self._reader())
        if is_only_look and found.trouble == ANOTHER_GAME:
            raise InputError(found.trouble)
        is_confirmed = is_only_look or found.mark == self._mark
        after = found.if_seen_again if found.if_seen_again and is_confirmed else found.game
        if found.if_seen_again and is_confirmed and found.trouble:
            shared.warn([f"After turn {len(self.game.turns_so_far.steps)}: {found.trouble}"])
        self.game, self._mark = after.completed(self.game, self._reader), "" if is_confirmed else found.mark

    def watch(self, video: Path) -> None:
        from pokergrid.webapp.cli.video import follow_frames, frames_of

        with click.progressbar(length=100, label="Following", file=sys.stderr) as bar:
            follow_frames(frames_of(video, lambda share: bar.update(int(100 * share) - bar.pos)), self.see)


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@shared.variation_flags(VARIATIONS)
@click.option("--name", "names", multiple=True, help="A player's name; once for each grid.")
@shared.json_option
@shared.export_option
@shared.save_option
@shared.data_option
@click.pass_obj
def follow(
    context: shared.Context,
    /,
    files: Sequence[str],
    names: Sequence[str],
    as_json: bool,
    export: Path | None,
    keep: bool,
    data: Path | None,
    **flags: Any,
) -> None:
    """Record the turns of one game of Sudoku Poker, from photos of it in order, or from one video."""
    from pokergrid.webapp.cli.video import is_video

    check_not_input(export, files)
    if len(names) > MAX_PLAYERS:
        raise InputError(f"A game has one or two players, not {len(names)}.")
    seats = 2 if flags["method"] == Method.HEAD_TO_HEAD else max(1, len(names))
    game = SudokuGame.new([*names, "", ""][:seats], shared.given(flags))
    check_distinct(game.names)
    follower = Follower(replace(game, wants_hints=(False, False)), context.reader)
    for name in files:
        with shared.naming_file(name):
            if files[1:] or name == "-" or not is_video(Path(name)):
                follower.see(read_input(name), is_only_look=True)
            else:
                follower.watch(Path(name))
    if not (game := replace(follower.game, wants_hints=game.wants_hints)).turns:
        raise InputError("No picture shows a whole table of Sudoku Poker.")
    export_and_save(context, game, Occasion(), export, keep, data)
    if as_json:
        shared.print_json(game.report.to_json() | game.turns_json)
        return
    for number, step in enumerate(game.turns_so_far.steps, 1):
        words = turn_sentence(game.names, step) if isinstance(step, Turn) else "Seen, after turns that are not known"
        click.echo(f"{number:>2}. {words}")
    click.echo(f"\n{report_text(game.report)}")

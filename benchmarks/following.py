"""Following whole games through synthetic video of held-out decks and tables."""

import os
import time
from collections import Counter
from dataclasses import replace
from itertools import product
from pathlib import Path

from measuring import DATA

from pokergrid.scoring.grid import ROTATIONS
from pokergrid.scoring.table import GRID, Move, Table, Turn
from pokergrid.scoring.turn_record import TurnRecord
from pokergrid.webapp.cli.video import follow_frames
from pokergrid.webapp.games.sudoku.follow_command import Follower
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.reader import native_reader

GAMES = int(os.environ.get("GAMES", 20))
FIRST = int(os.environ.get("FIRST", 20))
"""Films 0 to 19 guided the method, so they are not the ones to measure it by."""


def filmed_games(_: Path) -> None:
    counts = Counter[str]()
    for number in range(FIRST, FIRST + GAMES):
        counts += (game := follow_one(number))
        print(f"Film {number}: {game['recorded']} turns recorded, {game['wrong']} wrongly", flush=True)
    print(
        f"{GAMES} synthetic films: {counts['recorded']} of {counts['turns']} turns recorded "
        f"({counts['recorded'] / counts['turns']:.1%}), {counts['wrong']} wrongly, {counts['false']} false tables; "
        f"final scores right {counts['right']}, flagged {counts['flagged']}, wrong with no flag {counts['silent']}; "
        f"{counts['reads'] / counts['turns']:.1f} pictures read a turn, {counts['ms'] / counts['reads']:.0f} ms each"
    )


def follow_one(number: int) -> Counter[str]:
    from pokergrid.models.training.scenes.films import Film, played_game
    from pokergrid.models.training.scenes.rng import Rng
    from pokergrid.models.training.scenes.sources import HELD_OUT, Sources

    rng, counts = Rng(f"film-{number}"), Counter[str]()
    film, played = Film(rng, Sources.gather(DATA / "decks", DATA / "tables", HELD_OUT, True)), played_game(rng)
    follower = Follower(replace(SudokuGame.new(["", ""]), wants_hints=(False, False)), native_reader)

    def read(picture: bytes) -> bool:
        start, wants_another = time.perf_counter(), follower.see(picture)
        counts.update(reads=1, ms=round(1000 * (time.perf_counter() - start)))
        return wants_another

    follow_frames((frame[..., ::-1] for frame in film.frames(played)), read)
    game = follower.game
    is_right = sorted(game.report.totals) == sorted(played.table.totals()) and game.report.is_final
    counts["silent" if game.report.is_final and not is_right else "right" if is_right else "flagged"] += 1
    return counts + max((_compare(each, game.turns_so_far) for each in _each_way_round(played)), key=_agreement)


def _agreement(counts: Counter[str]) -> int:
    return counts["recorded"] - counts["false"]


def _each_way_round(record: TurnRecord) -> list[TurnRecord]:
    """A picture does not show who sits where."""
    return [
        each.rotated(0, degrees).rotated(1, degrees)
        for each, degrees in product((record, record.with_owners_switched()), ROTATIONS)
    ]


def _compare(played: TurnRecord, found: TurnRecord) -> Counter[str]:
    true, recorded = (set(map(_as_it_looks, each.turns)) for each in (played, found))
    halfway = [table.flipped(turn) for table, turn in zip(played.tables, played.turns, strict=False)]
    tables: list[Table] = [*played.tables, *halfway]
    return Counter(
        turns=len(true),
        recorded=len(true & recorded),
        wrong=len(recorded - true),
        false=sum(all(each.grids != table.grids for each in tables) for table in found.tables),
    )


def _as_it_looks(turn: Turn) -> Turn:
    """A swap with a face-down card looks like a flip of that one, unless the card was seen in between."""
    is_with_back = turn.move.kind == GRID and turn.move.place and not turn.move.card
    return turn._replace(at=turn.move.place, move=Move()) if is_with_back and turn.move.place else turn

"""A restore loses no version and no photo, whatever came before it."""

import random
import secrets
import signal
import subprocess
import time
from contextlib import ExitStack
from dataclasses import replace
from datetime import datetime

import pytest

from pokergrid.scoring.totals import Totals
from pokergrid.webapp.core.edits import write_totals
from pokergrid.webapp.core.photos import GamePhoto, GridPhoto
from pokergrid.webapp.store import games, records

from games import ANN, BEN, game_of
from servers import COMMAND
from stores import add, backup_of, new_database, restore


def with_photo(game, size=200):
    reading = {"size": [9, 9], "corners": [], "evidence": [], "faults": []}
    photo = GamePhoto(secrets.token_hex(8), reading, secrets.token_bytes(size))
    return game.with_seat(0, replace(game.seats[0], photos=(GridPhoto(photo, {}),)))


def contents(database):
    """Returns each game's history, the histories of those outside the bin, and each photo's bytes."""
    with database.reading() as connection:
        rows = connection.execute("SELECT id, played, binned FROM games").fetchall()
        histories = {
            row["id"]: (row["played"], *(change["id"] for change in games.changes(connection, row["id"])[::-1]))
            for row in rows
        }
        photos = [row[0] for row in connection.execute("SELECT id FROM photos")]
        jpegs = {photo: bytes(jpeg) for photo in photos if (jpeg := connection.jpeg(photo))}
    return histories, {row["id"] for row in rows if not row["binned"]}, jpegs


def is_kept(history, histories):
    """Whether some game is this version, or has it in its past."""
    return any(other[: len(history)] == history for other in histories.values())


def remove_photos(connection):
    connection.photos.remove(connection, games.old_photos(connection, datetime.max))


def edit(rng, database):
    """Makes a change that no other device makes: two that are the same would rightly become one."""
    with database.writing() as connection:
        if ids := [row[0] for row in connection.execute("SELECT id FROM games ORDER BY rowid")]:
            record = records.load(connection, game_id := rng.choice(ids))
            rng.choice(
                [
                    lambda: games.annotate(connection, game_id, "", f"Note {rng.random()}"),
                    lambda: games.change(
                        connection, record, write_totals(record.game, Totals((rng.randrange(10**5), 0)))
                    ),
                    lambda: games.change(connection, record, with_photo(record.game)),
                    lambda: remove_photos(connection),
                ]
            )()


@pytest.mark.parametrize("seed", [*range(4), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(4, 40))])
def test_no_restore_among_three_stores_takes_anything_away(seed, tmp_path):
    rng, backups = random.Random(seed), []
    with ExitStack() as stack:
        stores = [stack.enter_context(new_database(tmp_path / name)) for name in "abc"]
        for _ in range(90):
            database, step = rng.choice(stores), rng.choices(["play", "edit", "back up", "restore"], [1, 5, 3, 5])[0]
            if step == "play":
                add(database, with_photo(game_of(ANN, BEN)))
            elif step == "edit":
                edit(rng, database)
            elif step == "back up":
                backups.append((backup_of(database), contents(database)))
            elif backups:
                (file, (their_games, _, their_photos)), (ours, counted, photos) = (
                    rng.choice(backups),
                    contents(database),
                )
                restore(database, file)
                after, counted_after, photos_after = contents(database)
                assert all(is_kept(history, after) for history in [*ours.values(), *their_games.values()])
                assert counted <= counted_after
                assert len({after[game_id][0] for game_id in counted_after}) == len(counted_after)
                assert photos_after == photos | their_photos


def test_a_removed_photo_is_not_erased_elsewhere_and_comes_back(database, tmp_path):
    with new_database(tmp_path) as phone:
        (game_id,) = add(phone, with_photo(game_of(ANN, BEN)))
        restore(database, older := backup_of(phone))
        photos = contents(phone)[2]
        with phone.writing() as connection:
            remove_photos(connection)
            games.annotate(connection, game_id, "", "Rain")
        assert restore(database, backup_of(phone)).updated == 1
        assert "Brought back 1 photo" in str(restore(phone, older))
        assert contents(database)[2] == contents(phone)[2] == photos != {}


def test_a_rematch_stays_linked_through_a_backup(database, tmp_path):
    (first,) = add(database, game_of(ANN, BEN))
    with database.writing() as connection:
        games.annotate(connection, second := games.rematch(connection, first), "", "After tea")
    with new_database(tmp_path) as other:
        restore(other, backup_of(database))
        with other.reading() as connection:
            assert games.next_game(connection, first) == records.load(connection, second)


def test_a_bad_file_makes_no_data_folder(cli, file, tmp_path):
    assert cli("restore", file("no backup"), "--data", tmp_path / "dtaa").status == 2
    assert not (tmp_path / "dtaa").exists()


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_command_that_is_stopped_leaves_no_copy_behind(database, tmp_path, monkeypatch, command):
    add(database, *(with_photo(game_of(ANN, BEN), 500_000) for _ in range(60)))
    (scratch := tmp_path / "scratch").mkdir()
    (tmp_path / "all.zip").write_bytes(backup_of(database))
    monkeypatch.setenv("TMPDIR", str(scratch))
    target = scratch / "all.zip" if command == "backup" else tmp_path / "all.zip"
    with subprocess.Popen([*COMMAND, command, target, "--data", database.path.parent]) as running:
        while not any(scratch.glob("*pokergrid-*/*")) and running.poll() is None:
            time.sleep(0.001)
        running.terminate()
    assert (running.returncode, list(scratch.iterdir())) == (128 + signal.SIGTERM, [])


def test_what_a_killed_restore_left_is_cleared_at_the_next_start(database, tmp_path, monkeypatch):
    add(database, *(with_photo(game_of(ANN, BEN), 500_000) for _ in range(60)))
    (scratch := tmp_path / "scratch").mkdir()
    (tmp_path / "all.zip").write_bytes(backup_of(database))
    monkeypatch.setenv("TMPDIR", str(scratch))
    with subprocess.Popen([*COMMAND, "restore", tmp_path / "all.zip", "--data", tmp_path]) as running:
        while not any(scratch.glob("*pokergrid-*/*.sqlite")) and running.poll() is None:
            time.sleep(0.001)
        running.kill()
    assert list(scratch.iterdir())
    subprocess.run([*COMMAND, "standings", "--data", database.path.parent], check=True, capture_output=True)
    assert not list(scratch.glob("*/*.sqlite"))

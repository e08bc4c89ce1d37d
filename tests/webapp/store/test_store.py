import io
import json
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from datetime import date, datetime

import pytest

from pokergrid.scoring import InputError
from pokergrid.webapp.app import create_app
from pokergrid.webapp.games import GAMES
from pokergrid.webapp.store import games, history, learnt_games, records, schema, standings
from pokergrid.webapp.store.archive import MEMBER
from pokergrid.webapp.store.database import FILE_NAME, Database
from pokergrid.webapp.store.history import Filter
from pokergrid.webapp.store.merge import Restored

from games import ANN, ANN_TOTAL, BEN, BEN_TOTAL, game_of
from needs import ROOT, sample
from stores import add, backup_of, new_database, restore

FIXTURES = ROOT / "tests" / "fixtures"


def dump(database):
    with database.reading() as connection:
        return [line for line in connection.iterdump() if '"requests"' not in line]


@pytest.mark.parametrize("version", range(1, len(schema.MIGRATIONS) + 1))
def test_every_schema_version_opens_whole(version, tmp_path):
    expected = json.loads((FIXTURES / f"schema-{version}.json").read_text("utf-8"))
    with new_database(tmp_path) as restored:
        assert restore(restored, (FIXTURES / f"backup-{version}.zip").read_bytes()).added == len(expected)
    (tmp_path / "direct").mkdir()
    (tmp_path / "direct" / FILE_NAME).write_bytes(zipfile.ZipFile(FIXTURES / f"backup-{version}.zip").read(MEMBER))
    # From version 4 on, a backup's database has no photos, unlike the one in a data folder.
    for folder in (tmp_path, tmp_path / "direct") if version < 4 else (tmp_path,):
        with closing(Database(folder, GAMES)) as database, database.writing() as connection:
            for game_id, wanted in expected.items():
                record = records.load(connection, game_id)
                assert record.game.report.to_json() == wanted["report"]
                assert [record.label, record.note, record.binned] == wanted["about"]
                assert [len(bytes(connection.jpeg(photo.id))) for photo in record.game.photos] == wanted["photos"]
                assert len(games.changes(connection, game_id)) == wanted["changes"]
                if "turns" in wanted:
                    assert record.game.turns_json == wanted["turns"]
                teachers = [row["game"] for row in learnt_games.list_learnt(connection)]
                assert (game_id in teachers) == wanted.get("teaches", False)
                while games.last_undoable(connection, game_id):
                    games.undo(connection, game_id)


def test_a_migration_happens_whole_or_not_at_all(database, monkeypatch):
    (game_id,) = add(database, game_of(ANN))
    before, step = dump(database), "ALTER TABLE games ADD COLUMN extra;\n"
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, step + "NONSENSE;\n"])
    with pytest.raises(InputError):
        Database(database.path.parent, GAMES)
    assert dump(database) == before
    schema.MIGRATIONS[-1] = step
    with closing(Database(database.path.parent, GAMES)) as newer, newer.reading() as connection:
        assert records.load(connection, game_id).game.report.totals == [ANN_TOTAL]
    monkeypatch.undo()
    with pytest.raises(InputError, match="newer pokergrid"):
        Database(database.path.parent, GAMES)


def test_kill_9_in_the_middle_of_a_write_loses_nothing_saved(database):
    add(database, game_of(ANN, BEN))
    before = dump(database)
    script = (
        "import sys, pathlib; from pokergrid.webapp.store.database import Database\n"
        "with Database(pathlib.Path(sys.argv[1]), {}).writing() as connection:\n"
        "    connection.execute('PRAGMA cache_size = 1')\n"
        "    connection.execute('UPDATE games SET state = hex(randomblob(2000000))')\n"
        "    print(flush=True); input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script, database.path.parent], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as writer:
        assert writer.stdout.readline()
        writer.kill()
    with closing(Database(database.path.parent, GAMES)) as reopened:
        assert dump(reopened) == before


def test_standings(database, cli):
    add(database, game_of(ANN, BEN), game_of(BEN, ANN, names=("ANN", "Cy"), diagonals=True), game_of(ANN, names=["Di"]))
    add(database, game_of(ANN, BEN.replace("QC", "??")))
    add(database, game_of(BEN, ANN, names=("Di", "Ben")), played=datetime(2020, 5, 1, 23, 59, 59, 9))
    assert cli("standings", "--data", database.path.parent, "--json").json() == {
        "sudoku": [
            {"name": "Ann", "place": 1, "played": 2, "won": 1, "drawn": 0, "lost": 1},
            {"name": "Ben", "place": 1, "played": 2, "won": 1, "drawn": 0, "lost": 1},
            {"name": "Cy", "place": 1, "played": 1, "won": 1, "drawn": 0, "lost": 0},
            {"name": "Di", "place": 4, "played": 2, "won": 0, "drawn": 0, "lost": 1},
        ],
        "parry": [],
    }
    with database.reading() as connection:
        ann, ben, *_ = standings.standings(connection, Filter())["sudoku"]
        assert [scores.rules for scores in ann.scores] == ["Classic", "Diagonals"]
        assert (ben.scores[0].best, ben.scores[0].average) == (ANN_TOTAL, (ANN_TOTAL + BEN_TOTAL) / 2)
        that_day = standings.standings(connection, Filter(since=date(2020, 5, 1), until=date(2020, 5, 1)))
        assert [entry.name for entry in that_day["sudoku"]] == ["Ben", "Di"]
        assert standings.best_hand(connection, "ann")["best_hand"] == "Royal flush A♠ K♠ Q♠ J♠ 10♠"
        assert {row["name"]: (row["won"], row["lost"]) for row in standings.opponents(connection, "Ann")} == {
            "Ben": (1, 0),
            "Cy": (0, 1),
        }


def test_players_merge_unless_they_have_met(database):
    add(database, game_of(ANN, BEN), game_of(ANN, BEN, names=("Annie", "Ben")))
    with database.writing() as connection:
        with pytest.raises(InputError, match="played each other"):
            history.rename(connection, "Ann", "ben")
        history.rename(connection, "annie", "Ann")
        assert list(history.players(connection).values()) == ["Ann", "Ben"]


def test_a_restored_backup_gives_identical_exports(app, client, cli, tmp_path):
    folder = app.instance_path
    assert cli("score", sample("two-grids")[0], "--save", "--data", folder, "--name", "Łukasz").status == 0
    with (FIXTURES / "backup-1.zip").open("rb") as stream:
        assert client.post("/backup", data={"backup": stream}).status_code == 303
    assert cli("backup", tmp_path / "all.zip", "--data", folder).status == 0
    for words in ("Added 5 games", "Added 0 games"):
        assert words in cli("restore", tmp_path / "all.zip", "--data", tmp_path / "new").out
    other = create_app(tmp_path / "new", "k").test_client()
    other.get("/?key=k")
    with app.extensions["pokergrid"].database.reading() as connection:
        ids = [row["game"] for row in history.list_games(connection, Filter())]
    paths = [f"/games/{game_id}/sheet.{extension}" for game_id in ids for extension in ("pdf", "xlsx", "csv", "json")]
    for path in [
        *paths,
        *(f"/{page}.{extension}" for page in ("history", "standings") for extension in ("pdf", "xlsx", "csv")),
    ]:
        assert (other.get(path).data, 200) == ((ours := client.get(path)).data, ours.status_code), path


def test_restoring_never_overwrites_a_newer_game(database, tmp_path):
    (game_id,) = add(database, game_of(ANN))
    older = backup_of(database)
    with database.writing() as connection:
        games.annotate(connection, game_id, "Table 3", "")
    newer = backup_of(database)
    with new_database(tmp_path) as other:
        results = [restore(other, data) for data in (older, newer, older)]
        assert results == [Restored(added=1), Restored(updated=1), Restored(kept=1)]
        assert dump(other) == dump(database)


def zipped(content, name=MEMBER):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return stream.getvalue()


def test_a_damaged_foreign_or_oversized_backup_changes_nothing(database, tmp_path):
    good = (FIXTURES / "backup-1.zip").read_bytes()

    def altered(statement):
        (path := tmp_path / "altered").write_bytes(zipfile.ZipFile(io.BytesIO(good)).read(MEMBER))
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.execute(statement)
        return zipped(path.read_bytes())

    before = dump(database)
    for data, words in [
        (good[:-200], "damaged"),
        (good[:-4] + b"\xff" + good[-3:], "damaged"),
        (good[:2000] + bytes(50) + good[2050:], "damaged"),
        (zipped("x", "other.txt"), "not a pokergrid backup"),
        (zipped(b"no database" * 9), "damaged"),
        (zipped(bytes(30_000_000)), "too large"),
        (altered("UPDATE games SET state = '{}' WHERE kind = 'parry'"), "damaged"),
        (altered("DROP TABLE changes"), "damaged"),
        (altered("ALTER TABLE games ADD COLUMN extra"), "damaged"),
        (altered("PRAGMA user_version = 99"), "newer pokergrid"),
        (altered("PRAGMA application_id = 1"), "another program"),
    ]:
        with pytest.raises(InputError, match=rf"old\.zip was not restored.*{words}"):
            restore(database, data, "old.zip")
    assert dump(database) == before


def test_a_game_changed_on_both_sides_is_kept_twice_and_counts_once(database, tmp_path):
    (game_id,) = add(database, game_of(ANN, BEN.replace("QC", "??")))
    with new_database(tmp_path) as copy:
        restore(copy, backup_of(database))
        with database.writing() as connection:
            games.change(connection, records.load(connection, game_id), game_of(ANN, BEN))
        with copy.writing() as connection:
            games.change(connection, records.load(connection, game_id), game_of(ANN, BEN.replace("QC", "TH")))
        first, again = (restore(database, backup_of(copy)) for _ in range(2))
    assert ("version is in the bin" in str(first), again) == (True, Restored(kept=1))
    with database.reading() as connection:
        listed = [
            [row["headline"] for row in history.list_games(connection, Filter(binned=each))] for each in (False, True)
        ]
    assert listed == [["Ann wins, 32 to 15"], ["Ann wins, 32 to 15"]]


def test_a_backup_that_was_unzipped_or_zipped_again_is_restored(database, tmp_path):
    add(database, game_of(ANN))
    bare = zipfile.ZipFile(io.BytesIO(backup_of(database))).read(MEMBER)
    with zipfile.ZipFile(again := io.BytesIO(), "w") as archive:
        archive.writestr(f"__MACOSX/backup/._{MEMBER}", "resource fork")
        archive.writestr(f"backup/{MEMBER}", bare)
    for number, stream in enumerate((io.BytesIO(bare), again)):
        (folder := tmp_path / str(number)).mkdir()
        with closing(Database(folder, GAMES)) as other:
            assert restore(other, stream.getvalue()).added == 1


def test_an_old_game_with_two_spellings_of_one_name_still_opens(database):
    (game_id,) = add(database, game_of(ANN, BEN))
    with database.writing() as connection:
        connection.execute("""UPDATE games SET state = replace(replace(state, 'Ann', 'O''Hara'), 'Ben', 'O’Hara')""")
        records.rebuild_index(connection)
        games.annotate(connection, game_id, "Twins", "")
        assert records.load(connection, game_id).game.report.headline == "O'Hara wins, 32 to 15"

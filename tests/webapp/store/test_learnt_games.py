"""The app learns from checked grids. This family knows one of the sample's cards by another name."""

import io

import pytest
from PIL import Image

from pokergrid.webapp.store import games, learnt_games, records

from needs import sample
from stores import backup_of, new_database, restore

PHOTO, LABEL = sample("wood")
FIRST, SECOND = LABEL["grid"][0][:2]
ALIAS = next(code for rank in "AKQJT98" if (code := rank + FIRST[1]) not in LABEL["cards"])


@pytest.fixture
def photograph(client, database):
    def new_game(name="wood"):
        url = client.post("/new/sudoku", data={"name": ["Ann"], "solo": "on"}).location
        client.post(f"{url}/grids/0/photo", data={"photo": (io.BytesIO(sample(name)[0].read_bytes()), "a.jpg")})
        return url, game_at(database, url).report.players[0]

    return new_game


def game_at(database, url):
    with database.reading() as connection:
        return records.load(connection, url.rsplit("/")[-1]).game


def give(client, url, card, place="0/0"):
    form = {"card": card, "resolution": "swap"}
    assert client.post(f"{url}/grids/0/cards/{place}", data=form).status_code == 303


def teachers(database):
    with database.reading() as connection:
        return [row["game"] for row in learnt_games.list_learnt(connection)]


def test_a_photo_with_a_fault_teaches_nothing(client, database):
    Image.open(PHOTO).point(lambda level: level * 0.18).save(dark := io.BytesIO(), "JPEG", quality=95)
    url = client.post("/new/sudoku", data={"name": ["Ann"], "solo": "on"}).location
    client.post(f"{url}/grids/0/photo", data={"photo": (io.BytesIO(dark.getvalue()), "a.jpg")})
    for row, column in {(0, 0), *game_at(database, url).report.players[0].unsure}:
        give(client, url, LABEL["grid"][row][column], f"{row}/{column}")
    assert (game_at(database, url).report.unsure_count, teachers(database)) == (0, [])


def test_corrections_are_learnt_with_care_and_can_be_forgotten(client, database, photograph):
    url, _ = photograph()
    assert not teachers(database)
    give(client, url, ALIAS)
    assert "has learnt" in client.get(url).text
    url, player = photograph()
    assert player.unsure == ((0, 0),)
    for _ in range(3):
        give(client, url, ALIAS)
        url, player = photograph()
    assert (player.grid.to_rows()[0][:2], player.unsure) == ([ALIAS, SECOND], ())
    assert photograph("cloth")[1].grid.to_rows() == sample("cloth")[1]["grid"]

    assert "Forget" in client.get("/deck").text
    client.post("/deck/forget")
    client.post(f"{url}/grids/0/rotate")
    _, player = photograph()
    assert (player.grid.to_rows(), player.unsure, teachers(database)) == (LABEL["grid"], (), [])


def test_an_undone_or_binned_correction_teaches_nothing(client, database, photograph):
    undone, binned = photograph()[0], photograph()[0]
    for url in (undone, binned):
        give(client, url, ALIAS)
    assert len(teachers(database)) == 2
    client.post(f"{undone}/undo")
    with database.writing() as connection:
        games.set_binned(connection, binned.rsplit("/")[-1], True)
    assert not photograph()[1].unsure


@pytest.mark.parametrize("move", ["flip", "swap with a back", "swap two faces", "take an unseen card"])
def test_a_move_made_by_hand_teaches_nothing(client, database, photograph, move):
    rows = sample("half-played")[1]["grid"]
    codes = {f"{row}/{column}": rows[row][column] for row in range(5) for column in range(5)}
    back, (face, other, *_) = list(codes.values()).index("??"), [place for place in codes if codes[place] != "??"]
    unseen = next(code for rank in "AKQJT98" if (code := rank + codes[face][1]) not in codes.values())
    card, place = {
        "flip": (unseen, list(codes)[back]),
        "swap with a back": (codes[face], list(codes)[back]),
        "swap two faces": (codes[other], face),
        "take an unseen card": (unseen, face),
    }[move]
    give(client, photograph("half-played")[0], card, place)
    _, player = photograph("half-played")
    assert (teachers(database), player.grid.to_rows(), player.unsure) == ([], rows, ())


def test_a_move_that_an_earlier_release_learnt_is_forgotten_by_the_upgrade(client, database, photograph):
    give(client, url := photograph()[0], SECOND)
    with database.writing() as connection:
        connection.execute("INSERT INTO learnt_games VALUES (?, 1)", (url.rsplit("/")[-1],))
        assert learnt_games.confirmed_cards(connection) == {}
        records.rebuild_index(connection)
    assert teachers(database) == []


def test_what_was_learnt_is_in_the_backup(client, database, photograph, tmp_path):
    give(client, photograph()[0], ALIAS)
    with new_database(tmp_path) as restored:
        restore(restored, backup_of(database))
        assert teachers(restored) == teachers(database) != []

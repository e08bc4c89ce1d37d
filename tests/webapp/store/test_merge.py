"""Copies that have exchanged backups hold the same, and have lost nothing that was played."""

import random
from itertools import permutations

import pytest

from pokergrid.webapp.store import events, games, house_rules, records, roster
from pokergrid.webapp.store.merge import REASON
from pokergrid.webapp.store.scoreboard import scoreboard

from games import ANN, BEN
from stores import backup_of, restore


def send(source, target):
    return restore(target.database, backup_of(source.database))


def exchange(*devices):
    for source, target in [*permutations(devices, 2)] * 2:
        send(source, target)


def listed(device):
    with device.database.reading() as connection:
        return [records.load(connection, row[0]) for row in connection.execute("SELECT game FROM summaries ORDER BY 1")]


def state(device):
    with device.database.reading() as connection:
        boards = [scoreboard(connection, event) for event in events.list_events(connection)]
        return (
            [(each.id, each.game, each.binned, each.played, each.label, each.note) for each in listed(device)],
            [
                (board.players, board.ranking, board.winners, [each.seating for each in board.rounds])
                for board in boards
            ],
            device.league(),
            dict(sorted(roster.roster(connection).items())),
            {name: game.options for name, game in house_rules.list_rules(connection, "sudoku").items()},
        )


def random_step(rng, device, club, match):
    board, known = device.board(url := rng.choice([club, club, match])), listed(device)
    name, totals = rng.choice(board.names), rng.sample(range(10, 60), 2)
    game = f"/games/{rng.choice(known).id}" if known else device.post("/new/sudoku", name=board.names[:2]).location
    table = f"{url}/tables/{rng.choice(board.unfinished).key}" if board.unfinished else game
    url, fields = rng.choice(
        [
            *[(f"{table}/totals", {"total": totals})] * 5,
            *[(f"{club}/rounds/{len(device.board(club).rounds) + 1}", {})] * 2,
            (f"{game}/totals", {"total": totals}),
            (f"{game}/{rng.choice(['bin', 'unbin', 'undo'])}", {}),
            (f"{game}/rematch", {}),
            (f"{club}/pairing", {"first": name, "second": rng.choice(board.names)}),
            (f"{club}/players", {"players": f"Guest {rng.randrange(3)}"}),
            (f"{club}/presence/{rng.choice(['here', 'gone'])}", {"name": name}),
            (f"{club}/{rng.choice(['end', 'reopen', 'reopen', 'take-back'])}", {}),
            (f"{url}/head-starts", {"name": name, "head_start": rng.randrange(9)}),
            ("/player", {"old": name, "new": f"{name[:3]} {rng.randrange(3)}"}),
            ("/player/look", {"name": name, "colour": rng.randrange(8)}),
            ("/new/sudoku", {"name": board.names[:2], "rules_name": "Gran", rng.choice(["jokers", "diagonals"]): "on"}),
        ]
    )
    reply = device.post(url, **fields)
    assert reply.status < 500
    if reply.status == 200 and url.endswith(("rematch", "sudoku")) and rng.random() < 0.7:
        device.post(f"{reply.location}/totals", total=totals)


@pytest.mark.parametrize("seed", [*range(6), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(6, 50))])
def test_copies_that_diverge_and_exchange_backups_end_the_same(seed, new_device):
    rng, devices, files = random.Random(seed), [new_device() for _ in range(2 + seed % 2)], []
    club, match = devices[0].club("Ann", "Ben", "Cyd", "Dia", "Edi"), devices[0].match("Ann", "Ben", best_of=5)
    for device in devices[1:]:
        send(devices[0], device)
    for _ in range(45):
        device, chance = rng.choice(devices), rng.random()
        if chance < 0.08:
            files.append(backup_of(device.database))
        elif chance < 0.18 and files:
            restore(device.database, rng.choice(files))
        else:
            random_step(rng, device, club, match)
    for content in files:
        restore(rng.choice(devices).database, content)
    finished = [each for device in devices for each in listed(device) if each.game.report.is_final]
    pairs = [*permutations(devices, 2)]
    for source, target in rng.sample(pairs, len(pairs)) + rng.sample(pairs, len(pairs)):
        send(source, target)

    final = state(devices[0])
    assert [state(device) for device in devices[1:]] == [final] * len(devices[1:])
    for content in [*files, *(backup_of(device.database) for device in devices)]:
        restore(devices[0].database, content)
        assert state(devices[0]) == final
    with devices[0].database.reading() as connection:
        for record in finished:
            kept = [
                each for each in listed(devices[0]) if (each.event or each.played) == (record.event or record.played)
            ]
            logs = {each.id: games.changes(connection, each.id) for each in kept}
            same = [each for each in kept if each.game.written == record.game.written]
            # A result that is not there was corrected or undone by a player who had seen it.
            written = f" {record.game.written.totals[1]}"
            assert same or any(row["description"].endswith(written) for log in logs.values() for row in log)
            for each in (each for each in same if each.binned):
                assert any("Moved to the bin" in row["description"] for row in logs[each.id])


@pytest.fixture
def pair(new_device):
    return new_device(), new_device()


def test_an_empty_game_is_not_listed_or_sent_and_two_games_of_the_same_players_stay_two(pair):
    urls = [pair[0].post("/new/sudoku", name=["Ann", "Ben"]).location]
    assert "In progress" not in pair[0].client.get("/").text
    assert send(*pair).added == 0
    urls.append(pair[1].post("/new/sudoku", name=["Ann", "Ben"]).location)
    for device, url, text in zip(pair, urls, (ANN + BEN, BEN + ANN), strict=True):
        device.post(f"{url}/grids/0/text", text=text)
    exchange(*pair)
    assert [device.league() for device in pair] == [{"Ann": (1, 0, 1), "Ben": (1, 0, 1)}] * 2


def test_a_result_beats_an_unscored_game_and_takes_the_new_name(pair):
    url = pair[0].post("/new/sudoku", name=["Ann", "Ben"]).location
    pair[0].post(f"{url}/grids/0/text", text=ANN)
    send(*pair)
    pair[1].post(f"{url}/totals", total=[20, 10])
    pair[0].post("/player", old="Ann", new="Anna")
    exchange(*pair)
    assert [device.league() for device in pair] == [{"Anna": (1, 0, 0), "Ben": (0, 0, 1)}] * 2
    assert [each.binned for each in listed(pair[0])] == [False]


def test_two_pairings_of_one_round_give_one_ranking_and_bin_nothing(pair):
    club = pair[0].club("Ann", "Ben", "Cy", "Di")
    send(*pair)
    for device, partner in zip(pair, ("Ben", "Cy"), strict=True):
        device.post(f"{club}/rounds/1")
        device.post(f"{club}/pairing", first="Ann", second=partner)
        device.score_round(club, [partner])
    exchange(*pair)
    assert pair[0].board(club).ranking == pair[1].board(club).ranking
    assert (len(pair[0].board(club).left_out), [each.binned for each in listed(pair[0])]) == (2, [False] * 4)


def test_a_leaver_on_one_copy_and_an_arrival_on_the_other_both_hold(pair):
    club = pair[0].club("Ann", "Ben", "Cy", "Di")
    send(*pair)
    pair[0].post(f"{club}/presence/gone", name="Di")
    pair[1].post(f"{club}/players", players="Ed")
    send(pair[1], pair[0])
    assert [each.name for each in pair[0].board(club).present] == ["Ann", "Ben", "Cy", "Ed"]


@pytest.mark.parametrize("name", ["Gran", "G" * 40])
def test_different_house_rules_of_one_name_stay_two(pair, name):
    for device, switch in zip(pair, ("jokers", "diagonals"), strict=True):
        device.post("/new/sudoku", rules_name=name, **{switch: "on"})
    exchange(*pair), exchange(*pair)
    assert len(state(pair[0])[-1]) == 2
    assert state(pair[0])[-1] == state(pair[1])[-1]


def test_the_same_change_on_both_is_no_conflict(pair):
    url = pair[0].post("/new/sudoku", name=["Ann", "Ben"]).location
    pair[0].post(f"{url}/grids/0/text", text=ANN)
    send(*pair)
    for device in pair:
        device.post(f"{url}/totals", total=[20, 10])
        device.post("/player", old="Ann", new="Anna")
    assert (send(*pair).both, send(*pair[::-1]).both, len(listed(pair[0]))) == ([], [], 1)


def test_different_results_of_one_game_keep_the_later_and_bin_the_other_with_the_reason(pair):
    url = pair[0].post("/new/sudoku", name=["Ann", "Ben"]).location
    pair[0].post(f"{url}/grids/0/text", text=ANN)
    send(*pair)
    for device, totals in zip(pair, ([20, 10], [10, 20]), strict=True):
        device.post(f"{url}/totals", total=totals)
    exchange(*pair)
    for device in pair:
        (binned,) = (each for each in listed(device) if each.binned)
        assert (device.league()["Ben"], binned.game.report.totals) == ((1, 0, 0), [20, 10])
        assert REASON in device.client.get(f"/games/{binned.id}").text

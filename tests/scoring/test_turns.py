"""Records of turns, and finding the turns between two tables."""

import random
from dataclasses import replace

import pytest

from pokergrid.scoring import Grid, InputError, Options, review_turns
from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.record_json import read_record, record_to_json
from pokergrid.scoring.table import Move, Table, Turn
from pokergrid.scoring.turn_record import TurnRecord

import games
from plays import VARIATIONS, random_game

ANN, BOTH = [{"name": "Ann"}], [{"name": "Ann"}, {"name": "Ben"}]


def followed(tables):
    record = TurnRecord.from_table(tables[0])
    for table in tables[1:]:
        assert record.mistake_before(table) == ""
        record = record.with_table(table)
    return record


def as_seen(table):
    return table.grids, sorted(card.code for card in table.middle)


@pytest.mark.parametrize("chosen", VARIATIONS, ids=str)
@pytest.mark.parametrize("seed", range(3))
def test_the_turns_found_between_each_two_tables_give_those_tables_again(chosen, seed):
    played, tables = random_game(seed, first=seed % 2, **chosen)
    assert played.tables == tables
    assert read_record({"players": BOTH, "options": chosen, **record_to_json(played)})[1] == played
    record = followed(tables)
    assert list(map(as_seen, record.tables)) == list(map(as_seen, tables))
    # Jokers are alike, so a turn that moves one may have a second explanation.
    assert len(record.turns) >= (45 if chosen.get("jokers") else 50)


@pytest.mark.parametrize("chosen", VARIATIONS, ids=str)
@pytest.mark.parametrize("seed", range(6))
def test_with_tables_left_out_no_false_table_is_recorded(chosen, seed):
    played, tables = random_game(
        seed, players=1 if seed == 5 and not {"method", "stealing"} & {*chosen} else 2, first=0, **chosen
    )
    rng = random.Random(seed)
    record = followed([table for table in tables[:-1] if rng.random() < 0.6] + tables[-1:])
    true = [*map(as_seen, tables), as_seen(replace(tables[0], middle=()))]
    assert [table for table in record.tables if as_seen(table) not in true] == []
    assert (as_seen(record.table), len(record.turns) > 4) == (as_seen(played.table), True)


@pytest.mark.parametrize("chosen", VARIATIONS[:3], ids=str)
def test_a_swap_that_is_seen_after_its_flip_amends_the_turn(chosen):
    played, tables = random_game(7, **chosen)
    halves = [
        each
        for table, turn, after in zip(tables, played.steps, tables[1:], strict=False)
        for each in (table.flipped(turn), after)
    ]
    assert followed([tables[0], *halves]).steps == played.steps
    # With only the moments just after each flip, each table has one move and the next flip.
    record = followed([tables[0], *halves[::2], tables[-1]])
    assert {turn for turn in record.turns if turn.move != Move()} <= set(played.steps)
    # A steal whose reply goes to a face-down place looks like a later flip there.
    assert len(record.turns) >= 48 or "stealing" in chosen


def test_two_turns_are_found_at_once_only_when_their_order_is_known():
    _, tables = random_game(3)
    assert followed([tables[0], tables[2]]).turns == []
    # The second and third turns may both have touched the middle.
    record = followed([tables[0], tables[1], tables[3], tables[5]])
    assert (record.steps[1], record.tables[3:]) == (tables[3], tables[4:6])


def test_a_table_that_no_legal_turns_explain_is_said_to_be_so():
    record, _ = random_game(4, 30)
    table = record.table
    faces = [place for place, cell in table.grids[0].items() if cell]
    back = next(place for place, cell in table.grids[0].items() if not cell)
    swapped = table.moved(0, faces[0], Move("grid", faces[1]))
    assert "face down again" in record.mistake_before(table.with_card(0, faces[0], None))
    assert "gone from the table" in record.mistake_before(table.with_card(0, faces[0], table.unseen[0]))
    assert "No legal turn" in record.mistake_before(swapped.with_card(0, back, table.unseen[0]))
    assert record.with_table(swapped).steps == (*record.steps, swapped)


def test_a_correction_mends_the_turn_that_brought_the_card_in_and_other_edits_are_seen():
    record, _ = random_game(5, 20)
    (place, wrong), right = next(each for each in record.table.grids[0].items() if each[1]), record.table.unseen[0]
    mended = record.corrected(record.table.with_card(0, place, right))
    assert [turn.flipped for turn in mended.steps] == [
        right if turn.flipped == wrong else turn.flipped for turn in record.steps
    ]
    edited = mended.corrected(mended.table.with_card(0, place, None))
    again = edited.corrected(edited.table.with_card(0, place, wrong))
    assert (again.steps[:-1], again.steps[-1].grids[0][place]) == (mended.steps, wrong)


def test_a_record_follows_its_grids_when_they_are_turned_or_change_owners_or_variations():
    record, tables = random_game(6, stealing="free")
    turned = record.rotated(1, 90).with_owners_switched()
    assert [table.grids for table in turned.tables] == [
        (table.grids[1].rotated(90), table.grids[0]) for table in tables
    ]
    plain = record.under(Options(), 2)
    assert (plain.table.grids, plain.is_legal) == (record.table.grids, True)
    assert plain.turns == [turn for turn in record.turns if turn.move.kind != "steal"] != record.turns


def turn(player=0, at=(0, 0), flipped="7H", move="keep", place=None, card=None, **more):
    return {"player": player, "at": list(at), "flipped": flipped, "move": move, "place": place, "card": card, **more}


FOUR_KINGS = {"seen": {"grids": [Grid().to_rows(), games.grid("KH KD KC KS" + " ??" * 21).to_rows()], "middle": []}}


@pytest.mark.parametrize(
    ("turns", "options", "words"),
    [
        ([turn(), turn(1)], {}, "Turn 2: 7♥ is already face up"),
        ([turn(), turn(flipped="8H")], {}, "Turn 2: Only a face-down card is flipped"),
        ([turn(), turn(1, flipped="2C"), turn(1, (1, 1), "3C")], {}, "Turn 3: The players take turns"),
        ([turn(move="middle", card="2C")], {}, "Turn 1: 2♣ is not in the middle"),
        ([turn(move="grid", place=[1, 1], card="2C")], {}, "Turn 1: Row 2, column 2 has a face-down card"),
        ([turn(move="steal", place=[1, 1])], {}, "Turn 1: Stealing needs"),
        ([turn(move="steal", place=[1, 1])], {"stealing": "free"}, "Turn 1: Only a face-up card is stolen"),
        (
            [FOUR_KINGS, turn(move="steal", place=[0, 0], card="KH")],
            {"stealing": "protected"},
            "Turn 2: K♥ is protected",
        ),
        ([turn(reply=[1, 1])], {}, "Turn 1: Only a steal allows a reply"),
        ([turn(flipped="JK")], {}, "Turn 1: There is a joker"),
        ([turn(at=(5, 0))], {}, 'Turn 1: "at" is a row and a column'),
        ([turn(2)], {}, 'Turn 1: "player" is 0 or 1'),
        ([turn(move="pass")], {}, 'Turn 1: "move" is one of'),
        (["7H"], {}, "Turn 1: A turn is a JSON object"),
        ([turn()], {"diagonal": True}, '"options" are'),
    ],
)
def test_an_illegal_turn_is_refused_with_its_number_and_the_rule(turns, options, words):
    with pytest.raises(InputError, match=words):
        review_turns({"players": BOTH, "options": options, "middle": ["QS", "6C"], "turns": turns})


def test_a_record_may_leave_the_middle_unknown_and_follow_one_player_of_two():
    turns = [turn(move="middle", card="2C"), turn(at=(1, 1), flipped="3C", move="middle", card="7H")]
    _, record = read_record({"players": BOTH, "middle": [], "turns": turns})
    assert record.table.middle == (parse_cell("3C"),)
    with pytest.raises(InputError, match="already face up"):
        Table((Grid(),)).after(first := Turn(0, (0, 0), parse_cell("7H"))).check_turn(first._replace(at=(1, 1)))


def test_no_turn_explains_a_table_that_shows_a_card_twice():
    played, tables = random_game(1, 4)
    place = next(at for at, cell in tables[4].grids[0].items() if not cell)
    assert played.explaining(tables[4].with_card(0, place, tables[4].middle[0])) is None

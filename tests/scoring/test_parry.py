import random

import pytest

from pokergrid.scoring import InputError, parry_groups
from pokergrid.scoring.card_text import parse_cells
from pokergrid.scoring.hands import hand_of
from pokergrid.scoring.parry import Move, ParryOptions, ParryTable, Way
from pokergrid.scoring.parry_text import parse_game

CLASSIC, STANDARD = ParryOptions(), ParryOptions(standard=True)
RECYCLE, POINTS = ParryOptions(variation=Way.RECYCLE), ParryOptions(variation=Way.POINTS)
STRAIGHT, FLUSH = "2S 3H 4D 5C 6S", "2D 7D 9D JD KD"


def play(moves, options=CLASSIC):
    return parse_game(moves.replace("/", "\n").encode(), options)


@pytest.mark.parametrize(
    ("moves", "options", "totals", "winners"),
    [
        ("Ann: 9H 9S/Ben: KH KD beats 9S 9H", CLASSIC, [0, 1], [1]),
        ("ann: nine of hearts, 9♠/ /BEN: kh kd BEATS 9s/Ann : 2c 2d", CLASSIC, [1, 1], [1]),
        (f"Ann: {FLUSH}/Ben: {STRAIGHT} beats 2D", CLASSIC, [0, 1], [1]),
        (f"Ann: {STRAIGHT}/Ben: {FLUSH} beats 2S", STANDARD, [0, 1], [1]),
        ("Ann: 9H 9S/Ben: KH KD beats 9H/Ann: 9H 9S", RECYCLE, [1, 1], [1]),
        ("Ann: 9H 9S/Ben: 9C 9D", CLASSIC, [1, 1], [0, 1]),
        ("Ann: AH AS/Ben: AC AD/Ann: 3H 3S/Ben: 2H 2S", CLASSIC, [2, 2], [0]),
        ("Ann: 2H 2S/Ann: 3H 3S/Ben: AC AD AH", CLASSIC, [2, 1], [0]),
        (f"Ann: {STRAIGHT}/Ben: {FLUSH}/Ben: 8H 8S 9H 9S", POINTS, [6, 6], [0]),
        (
            "Ann: TS JS QS KS AS/Ben: 2H 3H 4H 5H AH/Cy Lee: 7S 7H 7D 7C/Di: 8S 8H 8D 9S 9H",
            POINTS,
            [15, 12, 10, 5],
            [0],
        ),
        (
            "Friday/1. Ann: 9H 9S./2. Ben: KH KD (beats Ann's 9H 9S)/- Ann: 2H 2S/3) Ben: 3H 3S beats: 2H",
            CLASSIC,
            [0, 2],
            [1],
        ),
        ("Players: Ann, O'Neil and Cy/O'Neil: 2H 2S/Cy: 3H 3S beats O'Neil's 2H", CLASSIC, [0, 0, 1], [2]),
        ("[19:30] Ann: 9H 9S/[19:31] Ben: KH KD/[19:33] Ann: 2H 2S", CLASSIC, [2, 1], [0]),
        ("Players: Ann, Ben, Cy", CLASSIC, [0, 0, 0], []),
    ],
)
def test_results(moves, options, totals, winners):
    table = play(moves, options)
    assert ([table.total(player) for player in range(len(totals))], table.winners) == (totals, winners)


@pytest.mark.parametrize(
    ("moves", "options", "words"),
    [
        ("Ann: KH KD 7C", CLASSIC, "line 1: .*7♣ is spare"),
        ("Ann: KH QD", CLASSIC, "a pair or better"),
        ("Ann: KH KH", CLASSIC, "named twice"),
        ("Ann: KH JK", CLASSIC, "no jokers"),
        ("Ann: KH KD KS QH QD QS", CLASSIC, "at most five"),
        ("Ann: 9H 9S//Ben: 9C 9D beats 9H", CLASSIC, "line 3: .*equal to"),
        (f"Ann: {STRAIGHT}/Ben: {FLUSH} beats 2S", CLASSIC, "weaker than"),
        ("Ann: 9H 9S/Ann: KH KD beats 9H", CLASSIC, "your own"),
        ("Ann: 9H 9S/Ben: 9H 9D", CLASSIC, "in front of Ann"),
        ("Ann: 9H 9S/Ben: KH KD beats 9H/Ann: 9H 9D", CLASSIC, "graveyard"),
        ("Ann: 9H 9S/Ben: KH KD beats 8H", CLASSIC, "8♥ is not one"),
        ("Ann: 9H 9S 2C 2D/Ben: KH KD KS beats 9H 9S", CLASSIC, "is not one"),
        ("Ann: 9H 9S/Ben: KH KD beats 9H", POINTS, "No hand is beaten"),
        ("Players: Ann, Ben/Cy: 9H 9S", CLASSIC, "line 2: .*not on the Players line"),
        ("Players: Ann, ann", CLASSIC, "Two players are called"),
        ("A: 2H 2S/B: 3H 3S/C: 4H 4S/D: 5H 5S/E: 6H 6S", CLASSIC, "line 5: .*fifth player"),
        ("Ann: 9H 9S", CLASSIC, "two to four players"),
        ("Ann: 9H 9S Ben: KH KD", CLASSIC, "one move a line"),
        ("Players: Ann, Ben/Ann: 9H 9S/Players: Ann, Ben/Ben: 9H 9D", CLASSIC, "line 3: .*one game a file"),
        ("Game 1/Ann: 9H 9S/Game 2/Ben: 9H 9D", CLASSIC, "line 3: .*one game a file"),
        ("Ann:", CLASSIC, "No cards follow"),
        ("9H 9S", CLASSIC, "has no player"),
    ],
)
def test_illegal_moves_name_their_rule(moves, options, words):
    with pytest.raises(InputError, match=words):
        play(moves, options)


def test_points_excludes_the_standard_order():
    with pytest.raises(InputError, match="own table"):
        ParryOptions(standard=True, variation=Way.POINTS)


@pytest.mark.parametrize("options", [CLASSIC, STANDARD, RECYCLE, POINTS])
def test_random_legal_games_keep_the_invariants(options):
    rng = random.Random(5)
    for _ in range(12):
        names = "ABCD"[: rng.randint(2, 4)]
        table, moves = ParryTable.after(names, options), []
        for _ in range(40):
            cards = hand_of(rng.sample(table.live_cards, min(5, len(table.live_cards)))).making_cards
            if not cards:
                continue
            player, before = rng.randrange(len(names)), table
            targets = table.beatable(player, hand_of(cards))
            for owner, hands in enumerate(table.hands):
                for other in (hand for hand in hands if (owner, hand) not in targets):
                    with pytest.raises(InputError):
                        table.play(Move(player, cards, other.cards))
            moves.append(Move(player, cards, rng.choice([(), *(hand.cards for _, hand in targets)])))
            table = table.play(moves[-1])
            everywhere = [
                *table.graveyard,
                *table.live_cards,
                *(c for hands in table.hands for h in hands for c in h.cards),
            ]
            assert len(everywhere) == len(set(everywhere)) == 52
            assert options is POINTS or [table.total(p) for p in range(len(names))] == list(map(len, table.hands))
            assert ParryTable.after(names, options, moves[:-1]) == before


def as_text(groups):
    return "/".join(" ".join(card.code for card in group) for group in groups)


@pytest.mark.parametrize(
    ("lying", "proposed"),
    [
        ("9H 9S KH KD", "9H 9S KH KD"),
        ("9H 9S/KH KD", "9H 9S/KH KD"),
        ("KH KD 7C", "KH KD/7C"),
        (f"6H 6D {STRAIGHT}", f"6H 6D/{STRAIGHT}"),
        ("2H 2S 3H 4D 5C 6S 7H", "2H 2S/3H 4D 5C 6S 7H"),
        ("9H/9S/2C", "9H 9S/2C"),
    ],
)
def test_groups_follow_how_the_cards_lie(lying, proposed):
    assert as_text(parry_groups.propose([parse_cells(part) for part in lying.split("/")])) == proposed


def test_groups_split_and_join():
    parts = parry_groups.split(tuple(parse_cells("9H KH 9S KD KS")))
    assert as_text(parts) == "KH KD KS/9H 9S"
    assert parry_groups.joins(parts) == [(0, 1)]
    assert parry_groups.split(tuple(parse_cells(STRAIGHT))) == []

import random
import re
from itertools import combinations

import pytest

from pokergrid.scoring import Grid, InputError, Options, hint, score
from pokergrid.scoring.cards import DECK, JOKER, Card, Rank, Suit
from pokergrid.scoring.coach.prospects import prospects
from pokergrid.scoring.coach.questions import TEACHING_ORDER, choices_for, deal, plan_lesson
from pokergrid.scoring.coach.reasons import NUMBERS
from pokergrid.scoring.grid import LINES, PLACES
from pokergrid.scoring.hands import Kind, hand_of
from pokergrid.scoring.table import Table

import games

VARIATIONS = [
    {},
    {"diagonals": True, "stealing": "free"},
    {"jokers": True, "stealing": "protected"},
    {"straight_high": True, "stealing": "protected"},
    {"points": "american"},
    {"points": "english", "jokers": True},
    {"points": "9,1,8,2,7,3,6,4,5"},
    {"method": "unique", "jokers": True},
    {"method": "head-to-head", "stealing": "free", "diagonals": True},
]
RUNS = [{Rank.ACE, *list(Rank)[:4]}, *(set(list(Rank)[low : low + 5]) for low in range(9))]


def table(rng, options, face_down):
    """Returns both grids, the middle, and the flipped card's place."""
    whole = games.deal(rng, options.jokers, sorted_share=0.5)
    middle = [card for card in DECK if card not in whole[0].cells + whole[1].cells]
    hidden = [rng.sample(PLACES, face_down) for _ in whole]
    grids = [
        Grid(tuple(None if at in down else cell for at, cell in each.items()))
        for each, down in zip(whole, hidden, strict=True)
    ]
    return grids, middle, rng.choice([at for at, cell in grids[0].items() if isinstance(cell, Card)])


def legal_results(grids, middle, flipped, options):
    """Returns the grids after each legal move, by the move as a hint gives it."""

    def put(grid, changes):
        return Grid(tuple(changes.get(at, cell) for at, cell in grid.items()))

    (own, other), card = grids, grids[0][flipped]
    results = {("keep", None, None): grids}
    for at, cell in own.items():
        results["grid", at, cell and cell.code] = [put(own, {flipped: cell, at: card}), other]
    for cell in middle:
        results["middle", None, cell.code] = [put(own, {flipped: cell}), other]
    protected = score(grids, options).players[1].protected if options.stealing == "protected" else ()
    for at, cell in other.items() if options.stealing != "off" else ():
        if cell and at not in protected:
            results["steal", at, cell.code] = [put(own, {flipped: cell}), put(other, {at: card})]
    return results


def check_reason(reason, grids, unseen, options):
    """Returns how many counts the reason gives, after checking each against the grid."""
    assert not re.search("room for|chances", reason)
    if said := re.search(r" (\S+) is in the way there\.$", reason):
        line = next(line for line in LINES if reason.startswith(line.name))
        assert said[1] not in [grids[0][at].label for at in line.places if grids[0][at]]
        reason = reason[: said.start()]
    if not (said := re.fullmatch(r"(.*?) (?:then )?has (.*?)(?:, and (\d+) (.*) (?:is|are) still unseen)?\.", reason)):
        return 0
    line, fact, count, helper = said.groups()
    (scored,) = (each for each in score(grids[:1], options).players[0].lines if each.line.name == line)
    cells = [grids[0][at] for at in scored.line.places]
    cards, words = [cell for cell in cells if isinstance(cell, Card)], fact.split()
    if "towards" in words:
        shared = [len(run & {card.rank for card in cards}) for run in RUNS]
        fitting = {rank for run, size in zip(RUNS, shared, strict=True) if size == max(shared) for rank in run}
        assert NUMBERS.index(words[0]) == max(shared)
        helping = [card for card in unseen if card.rank in fitting - {each.rank for each in cards}]
    elif suit := Suit.__members__.get(words[1].upper()):
        assert NUMBERS.index(words[0]) == sum(card.suit is suit for card in cards)
        helping = [card for card in unseen if card.suit is suit]
    else:
        assert scored.hand.label.lower() == fact.removeprefix("a ")
        helping = [card for card in unseen if helper and helper.startswith(card.rank.name.lower())]
        assert all(card.rank in {each.rank for each in cards} for card in helping)
    assert ("joker" in fact) <= (JOKER in cells)
    assert int(count or 0) == len(helping)
    return bool(count)


@pytest.mark.parametrize("chosen", VARIATIONS, ids=str)
def test_every_hint_is_legal_and_its_reason_true(chosen):
    rng, options, counts = random.Random(1), Options(**chosen), 0
    by_points = Options(**{**chosen, "method": "points", "stealing": "off"})
    for face_down in [*range(1, 25), *range(1, 8)]:
        grids, middle, flipped = table(rng, options, face_down)
        found = hint(grids[0], grids[0][flipped].code, [card.code for card in middle], options, grids[1])
        after = legal_results(grids, middle, flipped, options)[found.move, found.place, found.card]
        unseen = [card for card in DECK if card not in [*middle, *grids[0].cells, *grids[1].cells]]
        if said := re.search(r"fall from (\d+) to (\d+)", found.reason):
            assert list(map(int, said.groups())) == [score(each, options).players[1].total for each in (grids, after)]
        counts += check_reason(found.reason, after, unseen, by_points)
    assert counts > 5


@pytest.mark.parametrize("chosen", VARIATIONS, ids=str)
def test_on_the_last_card_no_move_ends_better_after_the_best_reply(chosen):
    def ending(grids):
        result = score(grids, options)
        return result.players[0].total - result.players[1].total, {0: 1, None: 0, 1: -1}[result.winner]

    def after_reply(move, grids):
        replies = (
            [grids[1].with_card(move[1], cell).with_card(at, grids[1][move[1]]) for at, cell in grids[1].items()]
            if move[0] == "steal"
            else [grids[1]]
        )
        return min(ending([grids[0], other]) for other in replies)

    rng, options = random.Random(2), Options(**chosen)
    for _ in range(2):
        grids, middle, flipped = table(rng, options, 0)
        found = hint(grids[0], grids[0][flipped].code, [card.code for card in middle], options, grids[1])
        results = legal_results(grids, middle, flipped, options)
        endings = {move: after_reply(move, after) for move, after in results.items()}
        assert endings[found.move, found.place, found.card] == max(endings.values())
        if options.stealing == "off":
            assert (
                f"makes {max(score(each, options).players[0].total for each in results.values())} point" in found.reason
            )


def test_of_last_moves_that_lose_alike_the_hint_is_the_one_that_wins_unless_the_reply_is_found():
    own = games.grid("QD 7H TC 9S QC 6C AH 2C 3S 3D AC JD KD 7C 6H JS 6D 5C QH JC TD 4S TH 3C JH")
    other = games.grid("9H 2H 4H 8H AD 9D 8S 3H 6S 4D KC 2S KH 9C 5S 8C 2D QS 5H 4C 7S AS 5D 7D 8D")
    found = hint(own, "QD", ["TS", "KS"], Options(stealing="free"), other)
    assert (found.move, found.card) == ("steal", "7D")
    assert "7 points against 6, or 7 against 10 after the best reply" in found.reason


def test_a_protected_card_is_not_stolen_however_much_it_would_make():
    own, other = (games.grid(text + " ??" * 20) for text in ("AS KS QS JS 2D", "TS TH TD TC ??"))
    assert hint(own, "2D", (), Options(stealing="free"), other).card == "TS"
    assert hint(own, "2D", (), Options(stealing="protected"), other).move != "steal"


@pytest.mark.parametrize("seed", range(8))
def test_what_an_open_line_can_become_agrees_with_brute_force(seed):
    rng, checked = random.Random(seed), 0
    grids, middle, _ = table(rng, Options(), 4 + seed)
    free = [card for card in DECK if card not in grids[0].cells + grids[1].cells]
    for line in LINES:
        cards = [cell for at in line.places if (cell := grids[0][at])]
        if 2 <= len(cards) < 5:
            helping, checked = {}, checked + 1
            for drawn in combinations(free, 5 - len(cards)):
                if (hand := hand_of([*cards, *drawn])).kind is not hand_of(cards).kind:
                    helping.setdefault(hand.kind, set()).update(set(drawn) & set(hand.making_cards))
            found = prospects(Table(tuple(grids), tuple(middle)), line)
            expected = {kind: (each, len(each - set(middle))) for kind, each in helping.items()}
            assert {each.kind: (set(each.cards), each.unseen) for each in found} == expected
    assert checked


@pytest.mark.parametrize(
    ("flipped", "middle", "chosen", "words"),
    [
        ("2C", [], {}, "not face up in the grid"),
        ("AS", ["KS"], {}, "more than one place"),
        ("AS", ["2C", "2C"], {}, "more than one place"),
        ("AS", ["2C", "3C", "4C"], {}, "up to 2 cards"),
        ("AS", [], {"stealing": "free"}, "opponent's grid"),
    ],
)
def test_a_table_that_cannot_be_is_refused_with_the_cause(flipped, middle, chosen, words):
    with pytest.raises(InputError, match=words):
        hint(games.grid(games.HALF_PLAYED), flipped, middle, Options(**chosen))


def test_a_lesson_deals_the_hand_asked_for_and_returns_to_what_was_wrong():
    rng = random.Random(0)
    for kind in Kind:
        assert hand_of(deal(kind, rng)).kind is kind
        assert len(choices := set(choices_for(kind, list(Kind), rng))) == 3 and kind in choices
    progress = {kind: [kind is not Kind.FLUSH] * 2 for kind in Kind}
    asked = [kind for _ in range(40) for kind in plan_lesson(progress, rng).questions]
    assert asked.count(Kind.FLUSH) > 3 * asked.count(Kind.STRAIGHT)


def test_lessons_go_from_pairs_upward_and_ask_only_what_they_have_shown():
    rng, progress, shown = random.Random(0), {kind: [] for kind in Kind}, []
    for number in range(7):
        lesson = plan_lesson(progress, rng)
        assert (lesson.new == []) == (number in (2, 6))
        shown += lesson.new
        for kind in lesson.questions:
            assert len(choices := choices_for(kind, lesson.known, rng)) > 1 and {kind, *choices} <= {*shown}
            progress[kind].append(number != 1)
        for answers in progress.values() if number == 2 else ():
            answers[-1:] = [True] * bool(answers)
    assert shown == list(TEACHING_ORDER) and shown[0] is Kind.ONE_PAIR

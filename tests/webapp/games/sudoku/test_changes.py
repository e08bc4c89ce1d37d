import secrets
from dataclasses import replace

import pytest

from pokergrid.scoring import InputError
from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import JOKER
from pokergrid.scoring.grid import PLACES, Grid
from pokergrid.scoring.hands import Kind
from pokergrid.vision.naming.grids import find_parts
from pokergrid.webapp.core.conflicts import ConflictError, Seen, values_of
from pokergrid.webapp.core.photos import GamePhoto, GridPhoto
from pokergrid.webapp.games.sudoku.edits import cards, grids
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.naming import match_photo
from pokergrid.webapp.games.sudoku.views.entry import alternatives
from pokergrid.webapp.games.sudoku.views.typed import grid_as_text

from games import ANN, BEN, READER, game_of, grid
from stores import add, stored_game
from tables import lay, photograph, reading
from tabs import Tab

WINDOW = {place: card for card, place in enumerate(PLACES)}


def named(before, after):
    """What the gate makes of an edit's result."""
    after.check(before)
    return after.completed(before, READER)


def with_photo(game, seat, parts):
    return named(game, grids.add_photo(game, seat, match_photo(game.seats, game.options, seat, parts, READER())))


def photographed(game, seat, text, **seen_as):
    seen = reading(photograph(lay(5, 5)), [seen_as.get(f"_{code}", code) for code in text.split()])
    return with_photo(game, seat, [GridPhoto(GamePhoto(secrets.token_hex(8), seen.to_json(), b"JPEG"), WINDOW)])


def with_card(game, position, code):
    return named(game, cards.set_cards(game, {position: parse_cell(code)}))


def notice(before, after):
    return " ".join(after.notices_since(before))


def empty(**options):
    return SudokuGame.new(["Ann", "Ben"], options)


@pytest.fixture
def page(client, database):
    """Stores a game. Returns a function that opens one of its pages, and one that loads the game as it then is."""

    def store(game):
        (game_id,) = add(database, game)
        return (lambda path="": Tab(client, f"/games/{game_id}{path}")), lambda: stored_game(database, game_id)

    return store


def test_nobody_wins_until_doubts_are_checked():
    game = photographed(photographed(empty(), 1, BEN), 0, ANN, _AS={"AS": 0.6, "AC": 0.4})
    assert game.report.headline.startswith("Ann leads")
    assert alternatives(game, (0, (0, 0)))[0].code == "AC"
    assert with_card(game, (0, (0, 0)), "AS").report.headline.startswith("Ann wins")


def with_loose_cards(loose):
    corners = photograph(lay(5, 5) + [(7.5, 2 * at) for at in range(len(loose))])
    photo = GamePhoto(secrets.token_hex(8), reading(corners, ANN.split() + loose).to_json())
    return with_photo(empty(), 0, [GridPhoto(photo, WINDOW)])


def middle_of(game):
    return " ".join(card.cell.code + "?" * card.unsure for card in game.middle_now)


@pytest.mark.parametrize(
    ("loose", "middle"), [("TH AC", "TH AC"), ("TH", "TH?"), ("TH AC KH", "TH? AC?"), ("JK AC", "AC?")]
)
def test_loose_cards_are_the_middle_and_in_doubt_unless_there_are_two(loose, middle):
    assert middle_of(with_loose_cards(loose.split())) == middle


def test_a_photo_without_the_middle_leaves_its_cards_to_be_checked():
    assert middle_of(photographed(with_loose_cards(["TH", "AC"]), 0, ANN)) == "TH? AC?"


def test_the_middle_cards_point_to_a_confident_misread(page):
    game = photographed(photographed(empty(), 1, BEN), 0, ANN, _TD={"TH": 0.999, "TD": 0.001})
    assert [card.code for card in game.report.middle_cards] == ["TD", "AC"]
    assert "/grids/0/cards/4/4" in page(game)[0]("/suspect").url


@pytest.mark.parametrize(("button", "other"), [("Swap", "AS"), ("the other is wrong", "??")])
def test_a_card_in_use_is_swapped_or_moved_only_on_request(page, button, other):
    tab, now = page(game := game_of(ANN, BEN))
    asked = tab("/grids/0/cards/0/0").submit("Joker", card="AH")
    question = Tab(asked.client, asked.location)
    assert ("</bdi>, row 1, column 1" in question.text, now()) == (True, game)
    question.submit(button)
    assert [player.grid.to_rows()[0][0] for player in now().report.players] == ["AH", other]


def test_a_typed_card_wins_over_one_that_was_read():
    ann = photographed(with_card(empty(), (1, (0, 0)), "AS"), 0, ANN).report.players[0]
    assert (ann.grid[0, 0], ann.unsure) == (None, ((0, 0),))


def test_a_retaken_photo_says_what_it_replaced():
    after = photographed(before := game_of(ANN.replace("TD", "TH"), BEN), 0, ANN)
    assert "replaced 1 card entered for Ann" in notice(before, after)
    assert len(after.seats[0].given) == 24


def test_a_sharp_photo_reopens_an_accepted_guess_that_it_contradicts():
    before = with_card(photographed(empty(), 0, ANN, _TD={"TH": 0.6, "TD": 0.4}), (0, (4, 4)), "TH")
    ann = (after := photographed(before, 0, ANN)).report.players[0]
    assert (ann.grid[4, 4].code, ann.unsure) == ("TD", ((4, 4),)) and "differs from 1 card" in notice(before, after)
    game = with_card(after, (0, (4, 4)), "TD")
    assert list(game.confirmed_cards()) == game.photos[1:]


def test_the_same_misread_again_does_not_reopen_a_correction():
    ann = photographed(with_card(photographed(empty(), 0, ANN), (0, (4, 4)), "TH"), 0, ANN).report.players[0]
    assert (ann.grid[4, 4].code, ann.unsure) == ("TH", ())


def test_parts_of_both_grids_reach_both_players():
    game = empty()
    for rows in (slice(0, 15), slice(10, 25)):
        seen = reading(photograph(lay(3, 5) + lay(3, 5, left=9)), ANN.split()[rows] + BEN.split()[rows])
        photo = GamePhoto(secrets.token_hex(8), seen.to_json())
        game = with_photo(game, 0, [GridPhoto(photo, part.window, is_whole=False) for part in find_parts(seen)])
    assert [seat.grid for seat in game.seats] == [grid(ANN), grid(BEN)] and game.report.is_final


def test_the_other_players_grid_again_is_refused():
    with pytest.raises(InputError, match="same grid"):
        photographed(game_of(ANN, BEN), 1, ANN)


def test_a_tap_on_a_grid_that_has_since_turned_is_refused():
    game = game_of(ANN, BEN)
    for moved in (grids.rotate(game, 0), grids.switch_owners(game)):
        with pytest.raises(ConflictError, match="turned, given away"):
            Seen(values_of(game.shown())).require(moved.shown())


def test_turning_jokers_off_keeps_the_joker_but_withholds_the_win():
    game = game_of(ANN.replace("TD", "JK"), BEN, jokers=True).with_set_up(["Ann", "Ben"], {})
    assert (game.surplus_jokers, game.report.is_final) == ([(0, (4, 4))], False)
    assert game.with_set_up(game.names, {"jokers": True}).report.is_final


def test_a_player_with_a_grid_cannot_be_dropped():
    with pytest.raises(InputError, match="Ben has a grid"):
        named(game := game_of(ANN, BEN), game.with_set_up(["Ann"], {}))


def test_typing_over_a_photographed_grid_corrects_only_what_differs(page):
    tab, now = page(game := photographed(empty(), 0, ANN, _AS={"AS": 0.6, "AC": 0.4}))
    offered = grid_as_text(game.seats[0])
    assert offered.startswith("AS? KS")
    tab("/grids/0/text").submit("typed", text=offered.replace("TD", "TH"))
    assert (now().report.players[0].unsure, now().photos) == (((0, 0),), game.photos)
    assert list(now().changes_since(game)) == ["Ann, row 5, column 5: 10♦ corrected to 10♥"]


def test_a_typed_card_is_sure(page):
    tab, now = page(game := photographed(empty(), 0, ANN, _AS={"AS": 0.6, "AC": 0.4}, _TD={"TD": 0.6, "TH": 0.4}))
    tab("/grids/0/text").submit("typed", text=ANN)
    assert (game.report.unsure_count, now().report.unsure_count) == (2, 0)


def test_typing_a_card_that_the_other_photo_shows_names_both_places(page):
    tab, now = page(photographed(empty(), 0, ANN))
    asked = tab("/grids/1/text").submit("typed", text=BEN.replace("QC", "9D"))
    assert "9♦ cannot go to Ben, row 5, column 5: it is already at Ann, row 2, column 2" in asked.error
    asked.answer("It is here; the other is wrong")
    ann, ben = now().report.players
    assert (ann.unsure, ben.grid[4, 4].code) == (((1, 1),), "9D")


@pytest.mark.parametrize("by_photo", [False, True])
def test_a_third_joker_names_the_other_two_and_can_replace_either(page, by_photo):
    ann = ANN.replace("AS", "JK").replace("TD", "JK")
    tab, now = page(photographed(empty(jokers=True), 0, ann) if by_photo else game_of(ann, Grid(), jokers=True))
    asked = tab("/grids/1/enter").submit("Joker", card="JK")
    assert "Ann, row 1, column 1 and at Ann, row 5, column 5" in asked.error
    asked.answer("Take it from Ann, row 5, column 5")
    assert [position for position, cell in now().cells.items() if cell is JOKER] == [(0, (0, 0)), (1, (0, 0))]


def test_a_pasted_name_says_whose_grid_it_is(page):
    tab, now = page(empty())
    tab("/grids/0/text").submit("typed", text=f"ben:\n{BEN}")
    assert [seat.is_empty for seat in now().seats] == [True, False]


def test_a_retake_keeps_the_rotation_and_the_confirmed_cards():
    before = grids.rotate(with_card(photographed(empty(), 0, ANN), (0, (0, 0)), "AS"), 0)
    after = photographed(before, 0, ANN)
    assert (after.seats[0].grid, after.seats[0].given) == (before.seats[0].grid, before.seats[0].given)
    assert not notice(before, after)


def test_going_back_to_cards_gives_way_to_the_other_grid():
    before = with_card(cards.pick_hand(game_of(ANN, BEN), 0, 0, Kind.FLUSH), (1, (0, 0)), "AS")
    after = cards.drop_picks(before, 0)
    assert (after.report.players[0].grid[0, 0], "A♠" in notice(before, after)) == (None, True)


@pytest.mark.parametrize(
    ("edit", "description"),
    [
        (lambda game: grids.rotate(game, 1, 180), "Ben's grid turned half way round"),
        (grids.switch_owners, "The grids changed owners"),
        (lambda game: cards.pick_hand(game, 0, 5, Kind.FLUSH), "Ann, column 1: Flush picked"),
        (lambda game: cards.vacate(game, (1, (0, 1))), "Ben, row 1, column 2: K♥ taken away"),
        (lambda game: game.with_set_up(["Ben", "Ann"], {}), "Players changed from Ann and Ben to Ben and Ann"),
    ],
)
def test_a_change_is_worded_from_what_differs(edit, description):
    assert list(edit(game := game_of(ANN, BEN)).changes_since(game)) == [description]


def test_owners_can_be_confirmed():
    assert not grids.confirm_owners(replace(game_of(ANN, BEN), owners_guessed=True)).owners_guessed

import secrets

import pytest

from pokergrid.scoring import InputError, Options
from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import JOKER
from pokergrid.scoring.grid import PLACES
from pokergrid.scoring.hands import Kind
from pokergrid.vision.naming.grids import find_parts
from pokergrid.webapp.core.conflicts import NOTHING_SEEN, ConflictError, Seen
from pokergrid.webapp.core.photos import GamePhoto, GridPhoto
from pokergrid.webapp.games.sudoku.edits import changes, whole_grids
from pokergrid.webapp.games.sudoku.edits.naming import alternatives, suspects
from pokergrid.webapp.games.sudoku.edits.typed_grids import add_text, grid_as_text

from games import ANN, BEN, READER, game_of, grid
from tables import lay, photograph, reading

WINDOW = {place: card for card, place in enumerate(PLACES)}


def photographed(game, seat, text, **seen_as):
    cards = [seen_as.get(f"_{code}", code) for code in text.split()]
    photo = GamePhoto(secrets.token_hex(8), reading(photograph(lay(5, 5)), cards).to_json())
    return whole_grids.add_photo(game, seat, [GridPhoto(photo, WINDOW)], READER)


def empty():
    return changes.new_game(["Ann", "Ben"], Options())


def test_nobody_wins_until_doubts_are_checked():
    game = photographed(photographed(empty(), 1, BEN).game, 0, ANN, _AS={"AS": 0.6, "AC": 0.4}).game
    assert game.report.headline.startswith("Ann leads")
    assert alternatives(game, (0, (0, 0)))[0].code == "AC"
    assert changes.set_card(game, (0, (0, 0)), parse_cell("AS"), READER).game.report.headline.startswith("Ann wins")


def with_loose_cards(loose):
    corners = photograph(lay(5, 5) + [(7.5, 2 * at) for at in range(len(loose))])
    photo = GamePhoto(secrets.token_hex(8), reading(corners, ANN.split() + loose).to_json())
    return whole_grids.add_photo(empty(), 0, [GridPhoto(photo, WINDOW)], READER).game


def middle_of(game):
    return " ".join(card.cell.code + "?" * card.unsure for card in game.middle_now)


@pytest.mark.parametrize(
    ("loose", "middle"), [("TH AC", "TH AC"), ("TH", "TH?"), ("TH AC KH", "TH? AC?"), ("JK AC", "AC?")]
)
def test_loose_cards_are_the_middle_and_in_doubt_unless_there_are_two(loose, middle):
    assert middle_of(with_loose_cards(loose.split())) == middle


def test_a_photo_without_the_middle_leaves_its_cards_to_be_checked():
    assert middle_of(photographed(with_loose_cards(["TH", "AC"]), 0, ANN).game) == "TH? AC?"


def test_the_middle_cards_point_to_a_confident_misread():
    game = photographed(photographed(empty(), 1, BEN).game, 0, ANN, _TD={"TH": 0.999, "TD": 0.001}).game
    assert [card.code for card in game.report.middle_cards] == ["TD", "AC"]
    assert suspects(game)[0] == (0, (4, 4))


def test_a_card_in_use_is_swapped_or_moved_only_on_request():
    game, position, card = game_of(ANN, BEN), (0, (0, 0)), parse_cell("AH")
    with pytest.raises(changes.CardInUseError, match="Ben, row 1, column 1"):
        changes.set_card(game, position, card, READER)
    for resolution, other in (("swap", "AS"), ("move", "??")):
        players = changes.set_card(game, position, card, READER, resolution).game.report.players
        assert [player.grid.to_rows()[0][0] for player in players] == ["AH", other]


def test_a_typed_card_wins_over_one_that_was_read():
    game = changes.set_card(empty(), (1, (0, 0)), parse_cell("AS"), READER).game
    ann = photographed(game, 0, ANN).game.report.players[0]
    assert (ann.grid[0, 0], ann.unsure) == (None, ((0, 0),))


def test_a_retaken_photo_says_what_it_replaced():
    made = photographed(game_of(ANN.replace("TD", "TH"), BEN), 0, ANN)
    assert "replaced 1 card entered for Ann" in made.notice
    assert len(made.game.seats[0].given) == 24


def test_a_sharp_photo_reopens_an_accepted_guess_that_it_contradicts():
    game = photographed(empty(), 0, ANN, _TD={"TH": 0.6, "TD": 0.4}).game
    game = changes.set_card(game, (0, (4, 4)), parse_cell("TH"), READER).game
    made = photographed(game, 0, ANN)
    ann = made.game.report.players[0]
    assert (ann.grid[4, 4].code, ann.unsure) == ("TD", ((4, 4),)) and "differs from 1 card" in made.notice
    game = changes.set_card(made.game, (0, (4, 4)), parse_cell("TD"), READER).game
    assert list(game.confirmed_cards()) == game.photos[1:]


def test_the_same_misread_again_does_not_reopen_a_correction():
    game = changes.set_card(photographed(empty(), 0, ANN).game, (0, (4, 4)), parse_cell("TH"), READER).game
    ann = photographed(game, 0, ANN).game.report.players[0]
    assert (ann.grid[4, 4].code, ann.unsure) == ("TH", ())


def test_parts_of_both_grids_reach_both_players():
    game = empty()
    for rows in (slice(0, 15), slice(10, 25)):
        seen = reading(photograph(lay(3, 5) + lay(3, 5, left=9)), ANN.split()[rows] + BEN.split()[rows])
        photo = GamePhoto(secrets.token_hex(8), seen.to_json())
        parts = [GridPhoto(photo, part.window, is_whole=False) for part in find_parts(seen)]
        game = whole_grids.add_photo(game, 0, parts, READER).game
    assert [seat.grid for seat in game.seats] == [grid(ANN), grid(BEN)] and game.report.is_final


def test_the_other_players_grid_again_is_refused():
    with pytest.raises(InputError, match="same grid"):
        photographed(game_of(ANN, BEN), 1, ANN)


def test_a_tap_on_a_grid_that_has_since_turned_is_refused():
    game = game_of(ANN, BEN)
    for moved in (changes.rotate(game, 0), changes.switch_owners(game)):
        with pytest.raises(ConflictError):
            changes.check_not_moved(moved.game.stamps, Seen(game.stamps))


def test_turning_jokers_off_keeps_the_joker_but_withholds_the_win():
    game = changes.set_up(game_of(ANN.replace("TD", "JK"), BEN, jokers=True), ["Ann", "Ben"], Options(), READER).game
    assert (game.surplus_jokers, game.report.is_final) == ([(0, (4, 4))], False)
    assert changes.set_up(game, game.names, Options(jokers=True), READER).game.report.is_final


def test_a_player_with_a_grid_cannot_be_dropped():
    with pytest.raises(InputError, match="Ben has a grid"):
        changes.set_up(game_of(ANN, BEN), ["Ann"], Options(), READER)


def test_typing_over_a_photographed_grid_corrects_only_what_differs():
    game = photographed(empty(), 0, ANN, _AS={"AS": 0.6, "AC": 0.4}).game
    offered = grid_as_text(game.seats[0])
    assert offered.startswith("AS? KS")
    made = add_text(game, 0, offered.replace("TD", "TH"), READER, NOTHING_SEEN)
    assert (made.game.report.players[0].unsure, made.game.photos) == (((0, 0),), game.photos)
    assert made.description.endswith("row 5, column 5 from 10♦ to 10♥")


def test_a_typed_card_is_sure():
    game = photographed(empty(), 0, ANN, _AS={"AS": 0.6, "AC": 0.4}, _TD={"TD": 0.6, "TH": 0.4}).game
    assert (game.report.unsure_count, add_text(game, 0, ANN, READER, NOTHING_SEEN).game.report.unsure_count) == (2, 0)


def test_typing_a_card_that_the_other_photo_shows_names_both_places():
    game = photographed(empty(), 0, ANN).game
    with pytest.raises(
        ConflictError, match="9♦ cannot go to Ben, row 5, column 5: it is already at Ann, row 2, column 2"
    ) as asked:
        add_text(game, 1, BEN.replace("QC", "9D"), READER, NOTHING_SEEN)
    agreed = Seen(confirmed=frozenset(asked.value.answers[0].fields["confirmed"].split()))
    ann, ben = add_text(game, 1, BEN.replace("QC", "9D"), READER, agreed).game.report.players
    assert (ann.unsure, ben.grid[4, 4].code) == (((1, 1),), "9D")


@pytest.mark.parametrize("by_photo", [False, True])
def test_a_third_joker_names_the_other_two_and_can_replace_either(by_photo):
    ann = ANN.replace("AS", "JK").replace("TD", "JK")
    game = changes.new_game(["Ann", "Ben"], Options(jokers=True))
    game = photographed(game, 0, ann).game if by_photo else add_text(game, 0, ann, READER, NOTHING_SEEN).game
    with pytest.raises(changes.CardInUseError, match="Ann, row 1, column 1 and at Ann, row 5, column 5"):
        changes.set_card(game, (1, (0, 0)), JOKER, READER)
    game = changes.set_card(game, (1, (0, 0)), JOKER, READER, "move", (0, (4, 4))).game
    assert [position for position, cell in game.cells.items() if cell is JOKER] == [(0, (0, 0)), (1, (0, 0))]


def test_a_pasted_name_says_whose_grid_it_is():
    game = add_text(empty(), 0, f"ben:\n{BEN}", READER, NOTHING_SEEN).game
    assert [seat.is_empty for seat in game.seats] == [True, False]


def test_a_retake_keeps_the_rotation_and_the_confirmed_cards():
    game = changes.set_card(photographed(empty(), 0, ANN).game, (0, (0, 0)), parse_cell("AS"), READER).game
    game = changes.rotate(game, 0).game
    made = photographed(game, 0, ANN)
    assert (made.game.report.players[0].grid, made.game.seats[0].given, made.notice) == (
        game.report.players[0].grid,
        game.seats[0].given,
        "",
    )


def test_going_back_to_cards_gives_way_to_the_other_grid():
    game = changes.pick_hand(game_of(ANN, BEN), 0, 0, Kind.FLUSH, READER).game
    made = changes.drop_picks(changes.set_card(game, (1, (0, 0)), parse_cell("AS"), READER).game, 0, READER)
    assert (made.game.report.players[0].grid[0, 0], "A♠" in made.notice) == (None, True)

"""Poker Parry. A hand that is being put together lives in the page's address, so a reload loses nothing."""

from collections.abc import Iterable, Sequence

from flask import Blueprint, request
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring import parry_groups
from pokergrid.scoring.card_text import parse_cells
from pokergrid.scoring.cards import Card, Rank
from pokergrid.scoring.errors import IllegalMoveError, InputError
from pokergrid.scoring.hands import hand_of, parse_kind
from pokergrid.scoring.parry import RANKS_TO_GIVE, Move, labels
from pokergrid.scoring.parry_groups import Group
from pokergrid.webapp.games.parry import edits
from pokergrid.webapp.games.parry.game import ParryGame
from pokergrid.webapp.games.parry.photo import SeenHands, read_hands
from pokergrid.webapp.views.common import game_page, load, picked_card, redirect_to, redirect_to_game
from pokergrid.webapp.views.gate import change
from pokergrid.webapp.views.scan import photo_or_scan
from pokergrid.webapp.views.state import app_state
from pokergrid.webapp.views.transaction import db, notify

blueprint = Blueprint("parry", __name__, url_prefix="/games/<game_id>", template_folder="templates")
BLUEPRINTS = (blueprint,)
blueprint.add_app_template_global(RANKS_TO_GIVE.get, "ranks_to_give")
blueprint.add_app_template_filter(labels)
RANKS = {rank.code: rank for rank in Rank}


@blueprint.app_template_filter("codes")
def codes(cards: Iterable[Card]) -> str:
    return ",".join(card.code for card in cards)


@blueprint.app_template_filter("group_codes")
def group_codes(groups: Iterable[Group]) -> str:
    return ".".join(codes(group) for group in groups if group)


def _cards(text: str) -> Group:
    return tuple(dict.fromkeys(cell for cell in parse_cells(text) if isinstance(cell, Card)))


def _groups(text: str) -> list[Group]:
    return [group for part in text.split(".") if (group := _cards(part))]


def _tapped(known: Sequence[Card]) -> Group:
    """Returns the card that this request taps in, unless it is already known."""
    card = picked_card(request.args) if "suit" in request.args else None
    return (card,) if isinstance(card, Card) and card not in known else ()


def _read_photo(game_id: str, seat: int) -> SeenHands:
    db(read_only=True)
    table = load(game_id, ParryGame, seat).game.report.table
    with app_state().reader_with_deck() as reader:
        found = read_hands(photo_or_scan(), table, reader)
    notify(*found.notes)
    return found


def _play(game_id: str, seat: int, moves: Sequence[Move]) -> Redirect:
    """Plays the moves. Other players' moves since the page was drawn matter only if they make these illegal."""
    record = load(game_id, ParryGame, seat)
    others = [f"hands {other}" for other in range(len(record.game.names)) if other != seat]
    change(record, lambda game: edits.play(game, moves), f"Play this for {record.game.names[seat]} too", others)
    return redirect_to_game(game_id)


@blueprint.get("/players/<int:seat>/play")
def hand(game_id: str, seat: int) -> str:
    table = (record := load(game_id, ParryGame, seat)).game.report.table
    cards = _cards(request.args.get("cards", ""))
    cards += _tapped(cards)
    try:
        made, refusal = table.check_hand(cards), ""
    except IllegalMoveError as error:
        made, refusal = None, str(error)
    return game_page(
        "parry/hand.html",
        record,
        seat=seat,
        cards=cards,
        hand=made,
        refusal=refusal,
        making=parry_groups.hand_in(cards),
        targets=table.beatable(seat, made) if made else [],
        doubted=_cards(request.args.get("doubted", "")),
    )


@blueprint.post("/players/<int:seat>/play/photo")
def photograph_hand(game_id: str, seat: int) -> Redirect:
    found = _read_photo(game_id, seat)
    cards = [card for cluster in found.clusters for card in cluster]
    making = parry_groups.hand_in(cards)
    # A card in doubt stays in view: read rightly, it might be part of the hand.
    if making and (spare := [card for card in cards if card not in making and card not in found.doubted]):
        notify(f"Set aside, as not part of the hand: {labels(spare)}.")
        cards = [card for card in cards if card not in spare]
    return redirect_to(
        "parry.hand",
        game_id=game_id,
        seat=seat,
        cards=codes(cards),
        doubted=codes(found.doubted),
        move=request.args.get("move"),
    )


@blueprint.post("/players/<int:seat>/play")
def play(game_id: str, seat: int) -> Redirect:
    cards, beats = (tuple(parse_cells(request.form.get(field, ""))) for field in ("cards", "beats"))
    if (move := request.form.get("move", type=int)) is not None:
        change(load(game_id, ParryGame), lambda game: edits.add_cards(game, move, cards))
        return redirect_to_game(game_id)
    owner, _, kind = request.form.get("beats_kind", "").partition(" ")
    beaten = int(owner) if owner.isdecimal() else None
    return _play(game_id, seat, [Move(seat, cards, beats, beats_kind=parse_kind(kind), beats_player=beaten)])


@blueprint.post("/kind")
def play_kind(game_id: str) -> Redirect:
    seat, kind = request.form.get("player", type=int), parse_kind(request.form.get("kind", ""))
    if seat is None or not kind:
        raise InputError("Tap the player first, and then the kind of hand.")
    return _play(game_id, seat, [Move(seat, (), kind=kind)])


@blueprint.post("/beat")
def beat(game_id: str) -> Redirect:
    change(load(game_id, ParryGame), lambda game: edits.beat_with_last(game, request.form.get("target", -1, type=int)))
    return redirect_to_game(game_id)


@blueprint.post("/tie")
def break_tie(game_id: str) -> Redirect:
    record, seat = load(game_id, ParryGame), request.form.get("stronger", type=int)
    typed = {hand.move: request.form.getlist(f"ranks {hand.move}") for _, hand in record.game.report.table.undecided}
    ranks = {move: [RANKS[code] for code in codes if code in RANKS] for move, codes in typed.items()}
    change(record, lambda game: edits.give_ranks(game, ranks) if seat is None else edits.name_stronger(game, seat))
    return redirect_to_game(game_id, _anchor="top")


@blueprint.get("/players/<int:seat>/gather")
def gather(game_id: str, seat: int) -> str:
    """Shows the player's `groups`. Tapped cards join the one numbered `open`, or else a new one."""
    record, groups = load(game_id, ParryGame, seat), _groups(request.args.get("groups", ""))
    # Each full stop in the taps is a press of "Next hand".
    taps = [_cards(part) for part in request.args.get("taps", "").split(".")]
    taps[-1] += _tapped(taps[-1])
    groups, open_group = parry_groups.with_taps(groups, request.args.get("open", type=int), taps)
    return game_page(
        "parry/gather.html",
        record,
        seat=seat,
        groups=groups,
        open_group=open_group,
        hands=[hand_of(cards) if (cards := parry_groups.hand_in(group)) else None for group in groups],
        proposals=[parry_groups.propose([group]) for group in groups],
        splits=list(map(parry_groups.split, groups)),
        joins=parry_groups.joins(groups),
        doubted=_cards(request.args.get("doubted", "")),
    )


@blueprint.post("/players/<int:seat>/gather/photo")
def photograph_hands(game_id: str, seat: int) -> Redirect:
    found, groups = _read_photo(game_id, seat), _groups(request.args.get("groups", ""))
    known = [card for group in groups for card in group]
    groups += parry_groups.propose([[card for card in cluster if card not in known] for cluster in found.clusters])
    doubted = [*_cards(request.args.get("doubted", "")), *found.doubted]
    return redirect_to("parry.gather", game_id=game_id, seat=seat, groups=group_codes(groups), doubted=codes(doubted))


@blueprint.post("/players/<int:seat>/gather")
def put_down(game_id: str, seat: int) -> Redirect:
    groups = _groups(request.form.get("groups", ""))
    if not (moves := [Move(seat, cards) for group in groups if (cards := parry_groups.hand_in(group))]):
        raise InputError("There is no hand to put down.")
    if spare := [card for group in groups for card in group if card not in parry_groups.hand_in(group)]:
        notify(f"Set aside, as not part of a hand: {labels(spare)}.")
    return _play(game_id, seat, moves)


@blueprint.post("/take-back")
def take_back(game_id: str) -> Redirect:
    record = load(game_id, ParryGame)
    change(record, lambda game: edits.take_back(game, request.form.get("move", -1, type=int)))
    return redirect_to_game(game_id, **({"reopened": "yes", "_anchor": "top"} if record.game.finished else {}))


@blueprint.post("/<any(finish, reopen):action>")
def finish(game_id: str, action: str) -> Redirect:
    record = load(game_id, ParryGame)
    change(record, lambda game: edits.finish(game, action == "finish"), f"{action.capitalize()} it anyway")
    return redirect_to_game(game_id, _anchor="top")

"""Starting a club night, the codes of its tables, and a club's season."""

from flask import Blueprint, Response, render_template, request, url_for
from markupsafe import Markup
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.name_lists import with_numbers
from pokergrid.scoring.names import name_key
from pokergrid.webapp.core.player import Player
from pokergrid.webapp.exports.events import season_sheet, table_sheets
from pokergrid.webapp.store import clubs, events, rounds
from pokergrid.webapp.store.events import ORGANISER
from pokergrid.webapp.store.scoreboard import scoreboard
from pokergrid.webapp.views import access
from pokergrid.webapp.views.common import download_sheet, redirect_to, redirect_to_game, set_preference
from pokergrid.webapp.views.events import list_to_check, notify_numbered, ticked
from pokergrid.webapp.views.home import game_in_form
from pokergrid.webapp.views.more import option_fields
from pokergrid.webapp.views.state import app_state
from pokergrid.webapp.views.transaction import db, notify

blueprint = Blueprint("clubs", __name__)


@blueprint.post("/events/new/club")
def start() -> Redirect:
    """Starts a night and draws its first round. A pasted list is first shown as it was understood."""
    game, title = game_in_form(request.form.get("kind", "")), request.form.get("title", "")
    if request.form.get("players", "").strip():
        return redirect_to(
            "events.new", form="club", kind=game.kind, title=title, **list_to_check(), **option_fields(game)
        )
    notify_numbered(ticked(), names := with_numbers(ticked(), []))
    earlier = clubs.head_starts(db(), title or rounds.UNNAMED_CLUB, game.kind)
    players = [Player(name, earlier.get(name_key(name), 0)) for name in names]
    notify(*(f"{each.name} keeps a head start of {each.head_start}." for each in players if each.head_start))
    event, device = rounds.start(db(), title, game, players, 0), access.this_device()
    rounds.next_round(db(), scoreboard(db(), events.note(db(), event, {(ORGANISER,): access.fingerprint(device)})))
    return set_preference(redirect_to("events.show", event_id=event.id), "device", device)


@blueprint.get("/events/<event_id>/next-week")
def next_night(event_id: str) -> Redirect:
    """Opens the form with that night's players ticked, and the club's others beside them."""
    season = clubs.season(db(), event := events.load(db(), event_id))
    came = scoreboard(db(), event).names
    others = [each.name for each in season.ranking if each.name not in came]
    options = option_fields(rounds.empty_game(db(), event))
    return redirect_to(
        "events.new", form="club", kind=event.kind, title=event.title, player=came, absent=others, **options
    )


@blueprint.get("/events/<event_id>/season")
def season(event_id: str) -> str:
    return render_template("events/season.html", season=clubs.season(db(), events.load(db(), event_id)))


@blueprint.get("/events/<event_id>/season.<extension>")
def export_season(event_id: str, extension: str) -> Response:
    event = events.load(db(), event_id)
    return download_sheet(season_sheet(clubs.season(db(), event), rounds.empty_game(db(), event)), extension)


@blueprint.app_template_global()
def table_link(event_id: str, key: str) -> str:
    """Returns the address that opens one table on another phone; "" where no phone can join."""
    path = url_for("clubs.enter_table", code=access.table_code(event_id, key))
    return f"{address}{path}" if (address := app_state().host.address_for_phones()) else ""


@blueprint.app_template_filter()
def qr_code(text: str) -> Markup:
    import segno

    return Markup(segno.make(text, micro=False).svg_inline(omitsize=True, light="#fff", border=2))


@blueprint.get("/events/<event_id>/tables.pdf")
def print_tables(event_id: str) -> Response:
    board = scoreboard(db(), events.load(db(), event_id))
    links = {table.key: table_link(event_id, table.key) for table in board.tables}
    return download_sheet(table_sheets(board, rounds.empty_game(db(), board.event), links), "pdf")


@blueprint.get("/t/<code>")
def enter_table(code: str) -> Redirect:
    # The code is checked before the write lock is taken, since anyone may ask.
    with app_state().database.reading() as connection:
        access.table_with(connection, code)
    game_id = rounds.game_at(db(read_only=False), *access.table_with(db(), code))
    return set_preference(redirect_to_game(game_id), "table", code.upper())

"""The values and filters that every template may use."""

import json
import secrets
from collections.abc import Iterable
from datetime import date, datetime, time
from typing import Any

from flask import Flask, g, url_for
from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from pokergrid.scoring import cards, grid, limits
from pokergrid.scoring.card_text import parse_cells
from pokergrid.webapp.core import wording
from pokergrid.webapp.exports.formats import FORMATS
from pokergrid.webapp.store import house_rules, roster
from pokergrid.webapp.views.common import preference
from pokergrid.webapp.views.settings import option_fields
from pokergrid.webapp.views.state import AppState
from pokergrid.webapp.views.transaction import db

COLOUR_NAMES = ("red", "blue", "yellow", "purple", "green", "orange", "pink", "turquoise")


def when(moment: str | datetime) -> str:
    moment = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
    day = wording.spoken_day(moment.date())
    # The time of day tells tonight's games apart. A game that was given only its day has none.
    return f"{day}, {moment:%H:%M}" if moment.date() == date.today() and moment.time() != time() else day


def _file_links(endpoint: str, extensions: Iterable[str] = FORMATS, **values: Any) -> list[tuple[str, str, str]]:
    """Returns the label, the use and the address of a sheet in each of these formats."""
    return [(each.upper(), FORMATS[each].use, url_for(endpoint, extension=each, **values)) for each in extensions]


def _roster() -> list[roster.Member]:
    if "roster" not in g:
        g.roster = [player for player in roster.roster(db()).values() if not player.hidden]
    return g.roster


def _house_rules(kind: str) -> dict[str, dict[str, str]]:
    """Returns each set of house rules as the values of a form."""
    return {name: option_fields(game) for name, game in house_rules.list_rules(db(), kind).items()}


@pass_context
def _slot(context: Context, owner: str, slot: str, **values: object) -> Markup:
    """Returns what a game or the host adds to a shared page: one block of its `slots.html`."""
    template = context.environment.select_template([f"{owner}/slots.html", "slots.html"])
    return Markup(template.render({**context.get_all(), **values, "kind": owner, "wanted": slot}))


def install(app: Flask, state: AppState) -> None:
    app.jinja_env.globals.update(
        GAMES=state.database.registry,
        slot=_slot,
        file_links=_file_links,
        host=state.host,
        limits=limits,
        preference=preference,
        new_token=lambda: secrets.token_hex(12),
        Card=cards.Card,
        RANKS=cards.RANKS_ACE_FIRST,
        SUITS=list(cards.Suit),
        JOKER=cards.JOKER,
        PLACES=grid.PLACES,
        RARE_HANDS=wording.RARE_HANDS,
        zip=zip,
        today=date.today,
        roster=_roster,
        house_rules=_house_rules,
        COLOURS=COLOUR_NAMES,
    )
    app.jinja_env.filters.update(
        when=when,
        colour=lambda name: f"colour-{roster.member(db(), name).colour}",
        json=json.dumps,
        counted=wording.counted,
        listed=wording.listed,
        place_name=grid.place_name,
        code=cards.code_of,
        cards=parse_cells,
    )

"""The values and filters that every template may use."""

import json
import secrets
from datetime import date, datetime, time

from flask import Flask

from pokergrid.scoring import cards, grid, limits
from pokergrid.scoring.card_text import parse_cells
from pokergrid.scoring.parry import labels
from pokergrid.webapp.core import wording
from pokergrid.webapp.exports.formats import FORMATS
from pokergrid.webapp.views.common import preference
from pokergrid.webapp.views.state import AppState


def when(moment: str | datetime) -> str:
    moment = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
    day = "Today" if moment.date() == date.today() else f"{moment.day} {moment:%b %Y}"
    # A game that was given only its day has no time.
    return f"{day}, {moment:%H:%M}" if moment.time() != time() else day


def install(app: Flask, state: AppState) -> None:
    app.jinja_env.globals.update(
        GAMES=state.database.registry,
        FORMATS=FORMATS,
        host=state.host,
        limits=limits,
        preference=preference,
        new_token=lambda: secrets.token_hex(12),
        Card=cards.Card,
        RANKS=cards.RANKS_ACE_FIRST,
        SUITS=list(cards.Suit),
        JOKER=cards.JOKER,
        PLACES=grid.PLACES,
        zip=zip,
    )
    app.jinja_env.filters.update(
        when=when,
        json=json.dumps,
        counted=wording.counted,
        listed=wording.listed,
        place_name=grid.place_name,
        code=cards.code_of,
        labels=labels,
        cards=parse_cells,
    )

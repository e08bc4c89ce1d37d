"""The values and filters that every template may use."""

import json
import re
import secrets
from collections.abc import Iterable, Sequence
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
from pokergrid.webapp.views.access import is_organiser, may_open
from pokergrid.webapp.views.common import preference
from pokergrid.webapp.views.more import option_fields
from pokergrid.webapp.views.state import AppState, app_state
from pokergrid.webapp.views.transaction import db

_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_RIGHT_TO_LEFT = re.compile(rf"{_LETTER}(?:{_LETTER}|[ '.-]+{_LETTER}| \({_LETTER}[^()]*\))*")


def when(moment: str | datetime) -> str:
    moment = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
    day = wording.spoken_day(moment.date())
    # The time of day tells tonight's games apart. A game that was given only its day has none.
    return f"{day}, {moment:%H:%M}" if moment.date() == date.today() and moment.time() != time() else day


def isolated(text: str) -> str:
    """Returns a sentence of ours in which a name that runs right to left cannot reorder the words round it."""
    return _RIGHT_TO_LEFT.sub("\u2067\\g<0>\u2069", text)


def _file_links(endpoint: str, extensions: Iterable[str] = FORMATS, **values: Any) -> list[tuple[str, str, str]]:
    """Returns the label, the use and the address of a sheet in each of these formats."""
    return [(each.upper(), FORMATS[each].use, url_for(endpoint, extension=each, **values)) for each in extensions]


def _roster() -> list[roster.Member]:
    if "roster" not in g:
        g.roster = [player for player in roster.roster(db()).values() if not player.hidden]
    return g.roster


def _look(name: str, beside: Sequence[str] = ()) -> roster.Member:
    """Returns a player's colour and animal, which differs from those of the others in this game or at this table."""
    names = beside or g.get("seated", ())
    return roster.at_one_table(db(), names if name in names else [name])[name]


def _house_rules(kind: str) -> dict[str, dict[str, str]]:
    """Returns each set of house rules as the values of a form."""
    return {name: option_fields(game) for name, game in house_rules.list_rules(db(), kind).items()}


@pass_context
def _slot(context: Context, owner: str, slot: str, **values: object) -> Markup:
    """Returns what a game or the host adds to a shared page: one block of its `slots.html`."""
    kind = app_state().database.registry.get(owner)
    names = kind.templates("slots.html") if kind else [f"{owner}/slots.html", "slots.html"]
    template = context.environment.select_template(names)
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
        look=_look,
        may_open=may_open,
        is_organiser=is_organiser,
        COLOURS=roster.COLOURS,
        ANIMALS=roster.ANIMALS,
    )
    app.jinja_env.filters.update(
        when=when,
        isolated=isolated,
        json=json.dumps,
        counted=wording.counted,
        listed=wording.listed,
        place_name=grid.place_name,
        code=cards.code_of,
        cards=parse_cells,
    )

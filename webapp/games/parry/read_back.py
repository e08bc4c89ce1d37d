"""Reads a game of Poker Parry from a list of moves, or back from our JSON, CSV and XLSX."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pokergrid.scoring.card_text import parse_cells
from pokergrid.scoring.cards import Card
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.hands import Kind, parse_kind
from pokergrid.scoring.names import check_distinct, name_key
from pokergrid.scoring.parry import PLAYER_COUNTS, Move, ParryOptions, ParryTable
from pokergrid.scoring.parry_text import parse_game
from pokergrid.scoring.text import quoted
from pokergrid.scoring.text_lines import at_place
from pokergrid.webapp.core.player import DETAILS, Player, player_names
from pokergrid.webapp.core.report import Json
from pokergrid.webapp.core.sheet import JSON_NAME, Occasion
from pokergrid.webapp.games.parry.game import ParryGame
from pokergrid.webapp.games.parry.options import WAYS
from pokergrid.webapp.games.parry.table_rows import GRAVEYARD, RANKS, ListedHand, read_rows
from pokergrid.webapp.imports import pages, released
from pokergrid.webapp.imports.documents import Document, expecting, parse_occasion, parse_yes_no
from pokergrid.webapp.imports.export_tables import details_in, table_of_grids, table_of_hands

SUDOKU = "This is a Sudoku Poker export. Score it with pokergrid score."


@dataclass
class ParryFile:
    game: ParryGame
    warnings: list[str] = field(default_factory=list)
    occasion: Occasion | None = None


def read_game(document: Document, flags: Mapping[str, Any]) -> ParryFile:
    """Returns the game in a file, scored afresh. `flags` overrule an export's variations."""
    with expecting("a Poker Parry export"):
        stored = document.written_game(JSON_NAME) or document.json()
        if "Name_1" in document.areas or "confirmed" in (stored or ()):
            raise InputError(SUDOKU)
        if stored is not None:
            check_distinct(names := [player["name"] for player in stored["players"]])
            if not all(map(name_key, names)):
                raise InputError("A player has no name. Write one there.")
            return _file(_hands_in(stored), {**stored, "graveyard": " ".join(stored["graveyard"])}, flags)
        hidden = document.areas.get(JSON_NAME)
        page = document.page_with_cards([GRAVEYARD, *([hidden.page.title] if hidden else [])])
        # Version 1 has the graveyard on a page of its own.
        graveyard = [each.text for each in document.pages if each.title == GRAVEYARD]
        if table_of_grids(page):
            raise InputError(SUDOKU)
        if table := table_of_hands(replace(page, text="\n".join([page.text, *graveyard]))):
            return _from_table(table, json.loads(hidden.value) if hidden else {}, flags)
    played = parse_game(page.text, ParryOptions(**flags))
    return ParryFile(ParryGame(tuple(map(Player, played.names)), played.options, played.moves, finished=True))


def _hands_in(stored: Json) -> list[ListedHand]:
    return [
        ListedHand(
            f"player {number}",
            player["name"],
            " ".join(hand["cards"] or [RANKS, *hand.get("ranks", [])]),
            None if hand["cards"] else _kind(hand["hand"]),
        )
        if hand
        else ListedHand(f"player {number}", player["name"], "")
        for number, player in enumerate(stored.get("players", []), 1)
        for hand in player["hands"] or [{}]
    ]


def _kind(text: str) -> Kind:
    if not (kind := parse_kind(text)):
        raise InputError(f"{quoted(text)} is not a hand. Write one like one_pair or flush.")
    return kind


def _from_table(table: pages.HeadedRows, stored: Json, flags: Mapping[str, Any]) -> ParryFile:
    """Returns the game in a CSV, or on a workbook's page. `stored` is what the workbook held when it was exported."""
    table.require("player", "cards")
    exported = _hands_in(stored)
    hands, graveyard = read_rows(table, exported)
    written = [" ".join(text.split()) for text in (*stored.get("notes", []), stored.get("note", ""))]
    titles = [" ".join(row.others[0].strip(',;|"').split()) for row in table.above]
    for row, title in zip(table.above, titles, strict=True):
        if title not in written and not released.is_parry_tie_break(title):
            pages.refuse_cards(row, [title])
    if stored:
        about = {**stored, "graveyard": graveyard}
    elif about := released.parry_titles(titles):
        about |= {"options": _options_in(about["variations"]), "graveyard": graveyard}
    else:
        about = _about_rows(table, hands)
    # The page lists the best hand first; the hidden JSON has the order of play.
    order = {hand.key: at for at, hand in enumerate(exported)}
    players = list(dict.fromkeys(name_key(hand.name) for hand in hands))
    hands.sort(key=lambda hand: (players.index(name_key(hand.name)), order.get(hand.key, len(order))))
    return _file(hands, about, flags)


def _about_rows(table: pages.HeadedRows, hands: Sequence[ListedHand]) -> Json:
    """Returns what a CSV says of its game on every row. Raises `InputError` if the rows disagree."""
    table.require("variations")
    places = {hand.place for hand in hands}
    if not (rows := [row for row in table.rows if row.place in places and row("variations")]):
        raise InputError(f"{table.place}: No row below has both a player and the variations.")
    for row in rows:
        with at_place(row.place):
            if _options_in(row("variations")) != _options_in(rows[0]("variations")):
                raise InputError("The variations differ from those above. Write one game a file.")
    finished = (
        parse_yes_no(rows[0]("finished"), "finished") if rows[0]("finished") else released.is_parry_finished(rows[0])
    )
    names = {hand.place: hand.name for hand in hands}
    players = [
        {"name": name, **details_in([row for row in rows if names[row.place] == name])}
        for name in dict.fromkeys(names.values())
    ]
    return {**rows[0].cells, "options": _options_in(rows[0]("variations")), "finished": finished, "players": players}


def _options_in(description: str) -> Json:
    words = set(re.findall(r"\w+", description.lower()))
    if not (ways := [way for way, (title, _) in WAYS.items() if title.lower() in words]):
        raise InputError(f"The variations must name one of: {', '.join(title for title, _ in WAYS.values())}.")
    return {"variation": ways[0], "standard": "standard" in words}


def _move(player: int, hand: ListedHand) -> Move:
    if not hand.kind:
        return Move(player, tuple(parse_cells(hand.cards)))
    spades = (
        parse_cells(" ".join(f"{rank}S" for rank in hand.cards.split()[1:])) if hand.cards.startswith(RANKS) else []
    )
    return Move(player, (), kind=hand.kind, ranks=tuple(card.rank for card in spades if isinstance(card, Card)))


def _file(hands: Sequence[ListedHand], about: Mapping[str, Any], flags: Mapping[str, Any]) -> ParryFile:
    players: dict[str, str] = {}
    for hand in hands:
        players.setdefault(name_key(hand.name), hand.name)
        if len(players) > max(PLAYER_COUNTS):
            raise InputError(f"{hand.place}: {quoted(hand.name)} would be a fifth player, but a game has two to four.")
    check_distinct(names := player_names(list(players.values())))
    options = ParryOptions(**{**about.get("options", {}), **flags})
    graveyard = tuple(cell for cell in parse_cells(about.get("graveyard", "")) if isinstance(cell, Card))
    table = replace(ParryTable.after(names, options), graveyard=graveyard)
    for hand in (hand for hand in hands if hand.cards):
        with at_place(hand.place):
            table = table.play(_move(list(players).index(name_key(hand.name)), hand))
    details = {name_key(player["name"]): player for player in about.get("players", [])}
    if lost := [each["name"] for key, each in details.items() if key not in players and each.keys() & set(DETAILS)]:
        raise InputError(f"{quoted(lost[0])} had a head start or a written total, but is no longer on the page.")
    seated = tuple(Player.read(name, details.get(key, {})) for name, key in zip(names, players, strict=True))
    file = ParryFile(ParryGame(seated, options, table.moves, bool(about.get("finished", True)), table.graveyard))
    file.game.check_written()
    return replace(file, occasion=parse_occasion(about, file.warnings))

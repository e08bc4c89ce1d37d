"""Reads a game of Poker Parry from a list of moves, or back from our JSON, CSV and XLSX."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from pokergrid.scoring.card_text import parse_cells
from pokergrid.scoring.cards import Card, Cell
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.names import check_distinct, name_key
from pokergrid.scoring.parry import Move, ParryOptions, Table
from pokergrid.scoring.parry_text import parse_game
from pokergrid.webapp.exports.sheet import JSON_NAME
from pokergrid.webapp.game import player_names
from pokergrid.webapp.games.parry.game import ParryGame
from pokergrid.webapp.games.parry.options import TITLE, WAYS
from pokergrid.webapp.imports.documents import Document, expecting, parse_day

Hands = list[tuple[str, str]]
"""A player's name and the cards of one hand, which are empty for a player without hands."""


@dataclass
class ParryFile:
    game: ParryGame
    warnings: list[str] = field(default_factory=list)
    played: datetime | None = None
    label: str = ""
    note: str = ""


def read_game(document: Document, flags: Mapping[str, Any]) -> ParryFile:
    """Returns the game in a file, scored afresh. `flags` overrule an export's variations."""
    with expecting("a Poker Parry export"):
        stored = document.json()
        if "Name_1" in document.areas or document.table("seat", "card_1") or "confirmed" in (stored or ()):
            raise InputError("This is a Sudoku Poker export. Score it with pokergrid score.")
        if stored is not None:
            hands = [
                (player["name"], " ".join(hand["cards"]))
                for player in stored["players"]
                for hand in player["hands"] or [{"cards": []}]
            ]
            return _file(hands, {**stored, "graveyard": " ".join(stored["graveyard"])}, flags)
        if rows := document.table("player", "hand", "cards", "total"):
            return (
                _from_workbook(document, rows, flags)
                if document.text.startswith(TITLE)
                else _from_csv(list(rows), flags)
            )
    warnings = list(document.warnings)
    table = parse_game(document.text, ParryOptions(**flags), warnings.append)
    return ParryFile(ParryGame(table.names, table.options, table.moves, finished=True), warnings)


def _from_csv(rows: list[dict[str, str]], flags: Mapping[str, Any]) -> ParryFile:
    about = {"options": _options_in(rows[0]["variations"]), "finished": "Unfinished" not in rows[0].get("notes", "")}
    return _file([(row["player"], row["cards"]) for row in rows], {**rows[0], **about}, flags)


def _from_workbook(document: Document, rows: Iterator[dict[str, str]], flags: Mapping[str, Any]) -> ParryFile:
    stored = json.loads(document.areas[JSON_NAME][0][0]) if JSON_NAME in document.areas else {}
    _, byline, *notes = (line.strip() for line in document.text.partition("\nHands in front")[0].splitlines())
    hands: Hands = []
    for row in rows:
        if not row["hand"] and not row["cards"]:
            stored["graveyard"] = next(rows)["player"] if row["player"] == "Graveyard" else ""
            break
        hands.append((row["player"] or hands[-1][0], row["cards"]))
    # The page lists the best hand first; the hidden JSON has the order of play.
    order = [parse_cells(" ".join(hand["cards"])) for player in stored.get("players", []) for hand in player["hands"]]
    players = list(dict.fromkeys(name for name, _ in hands))
    hands.sort(key=lambda hand: (players.index(hand[0]), [*order, parse_cells(hand[1])].index(parse_cells(hand[1]))))
    day, *_, variations = byline.split(" · ")
    is_finished = not any(note.startswith("Unfinished") for note in notes)
    return _file(hands, {**stored, "date": day, "options": _options_in(variations), "finished": is_finished}, flags)


def _options_in(description: str) -> dict[str, Any]:
    words = set(re.findall(r"\w+", description.lower()))
    if not (ways := [way for way, (title, _) in WAYS.items() if title.lower() in words]):
        raise InputError(f"The variations must name one of: {', '.join(title for title, _ in WAYS.values())}.")
    return {"variation": ways[0], "standard": "standard" in words}


def _file(hands: Hands, about: Mapping[str, Any], flags: Mapping[str, Any]) -> ParryFile:
    by_key = {name_key(name): name for name, _ in reversed(hands)}
    keys = list(dict.fromkeys(name_key(name) for name, _ in hands))
    check_distinct(names := player_names([by_key[key] for key in keys[:5]]))
    options = ParryOptions(**{**about.get("options", {}), **flags})
    table = replace(Table.after(names, options), graveyard=_cards(parse_cells(about.get("graveyard", ""))))
    for name, cards in hands:
        table = table.play(Move(keys.index(name_key(name)), tuple(parse_cells(cards)))) if cards else table
    game = ParryGame(names, options, table.moves, bool(about.get("finished", True)), table.graveyard)
    file = ParryFile(game, label=str(about.get("label") or ""), note=str(about.get("note") or ""))
    return replace(file, played=parse_day(about.get("date"), file.warnings))


def _cards(cells: Sequence[Cell]) -> tuple[Card, ...]:
    return tuple(cell for cell in cells if isinstance(cell, Card))

"""Accounts for each row of an exported table of hands: it is a hand, a player with none, the graveyard, or a note."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from pokergrid.scoring.card_text import is_cell, parse_cell, split_words
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.hands import Kind, parse_kind
from pokergrid.scoring.names import name_key
from pokergrid.scoring.text import quoted
from pokergrid.scoring.text_lines import Holds, classify, has_cards, is_heading
from pokergrid.webapp.imports.pages import HeadedRows, Row, heading_key, refuse_cards

GRAVEYARD, NO_CARDS, RANKS = "Graveyard", "not given", "ranks"


class ListedHand(NamedTuple):
    place: str
    name: str
    cards: str
    """Empty for a player without hands."""
    kind: Kind | None = None
    """For a hand without cards, which then has its ranks in their place, or nothing."""

    @property
    def key(self) -> frozenset[object]:
        """The same for any spelling of the same cards."""
        return frozenset(
            parse_cell(word) for word in split_words("" if self.kind else self.cards) if word and is_cell(word)
        )


def read_rows(table: HeadedRows, exported: Sequence[ListedHand]) -> tuple[list[ListedHand], str]:
    """Returns the hands and the graveyard's cards. Raises `InputError` for a row that may be either, and is unclear.

    `exported` holds the hands as they were before any editing, where that is known.
    """
    found: list[tuple[Row, ListedHand]] = []
    owners = {hand.key: name_key(hand.name) for hand in exported if hand.key}
    players = {name_key(hand.name) for hand in exported}
    graveyard, note_above = "", ""
    for row in table.rows:
        name = row("player")
        if note_above == GRAVEYARD and has_cards(name) and not row("cards"):
            graveyard, note_above = name, ""
        elif _is_hand_or_player(row, players):
            refuse_cards(row, row.others)
            hand = ListedHand(row.place, name, row("cards"), _kind_alone(row))
            before = found[-1][1] if found else None
            owner_above = before and (name_key(before.name) if before.kind else owners.get(before.key))
            is_same_owner = owners[hand.key] == owner_above if before and hand.key in owners else None
            if not name:
                is_unclear = is_same_owner is False or (is_same_owner is None and note_above and not row("total"))
                if not before or not hand.cards or is_unclear:
                    raise _no_player(row)
                hand = hand._replace(name=before.name)
            elif is_same_owner and not row("total") and name_key(name) not in players:
                raise InputError(f"{row.place}: {quoted(name)} may be a player or a note. Give a player a total too.")
            found.append((row, hand))
            note_above = ""
        else:
            refuse_cards(row, [*row.cells.values(), *row.others])
            note_above = name or note_above
    _check_totals(found)
    return [hand for _, hand in found], graveyard


def _kind_alone(row: Row) -> Kind | None:
    return (
        parse_kind(row("hand")) if name_key(row("cards")) == NO_CARDS or row("cards").startswith(f"{RANKS} ") else None
    )


def _is_hand_or_player(row: Row, players: set[str]) -> bool:
    """Whether the row gives a hand or a player, and not a note or a sum. Raises `InputError` for half of one."""
    name, kind = row("player"), heading_key(row("hand"))
    if _kind_alone(row):
        return True
    if classify(split_words(row("cards"))) is Holds.CARDS and row("cards").strip("-–—"):
        return True
    if parse_kind(name) or ((name + row("hand") + row("cards")).isdigit() and row("cards")):
        # The chart of points, below the hands.
        return False
    is_kind = parse_kind(row("hand")) or parse_kind(row("cards")) or name_key(row("cards")) == NO_CARDS
    if is_kind or (row("cards") and row("points") and not is_heading(name)):
        raise InputError(
            f'{row.place}: This hand cannot be read. Write its cards like 9H 9S, or its kind and "{NO_CARDS}".'
        )
    if kind == "no_hands" or name_key(name) in players:
        return True
    is_player = not is_heading(name) and bool(row("variations") or (name and (row("points") or row("total"))))
    if is_player and {row("points"), row("total")} - {"", "0"}:
        raise InputError(f"{row.place}: This row has points but no cards. Write the hand's cards, or remove the row.")
    return is_player


def _check_totals(found: Sequence[tuple[Row, ListedHand]]) -> None:
    """Raises `InputError` for a row without a name whose total shows that it may be the next player's."""
    for _, pairs in groupby(found, lambda pair: name_key(pair[1].name)):
        rows = [row for row, _ in pairs]
        total = str(sum(int(row("points")) for row in rows if row("points").isdecimal()))
        for row in rows:
            if not row("player") and row("total") and {each("total") for each in rows} != {total}:
                raise _no_player(row)


def _no_player(row: Row) -> InputError:
    return InputError(f"{row.place}: It is not clear whose row this is. Write the player's name in it.")

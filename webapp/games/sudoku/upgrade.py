"""Converts stored games of formats 1 and 2, which held photos but not the cards read from them.

This is the naming of those formats, with its thresholds. It must never follow changes to the reader. It uses NumPy
as that naming did, since the last bit of a sum can decide between two cards that look the same.
"""

from collections.abc import Callable

import numpy as np

from pokergrid.scoring.assignment import cheapest_assignment
from pokergrid.webapp.core.report import Json

DECK = [rank + suit for suit in "SHDC" for rank in "A23456789TJQK"]
NAMES = [*DECK, "JK", "BACK"]
Odds = dict[str, float]
Key = tuple[int, int, int]
"""A seat, a row and a column."""


def to_format_3(state: Json, reading_of: Callable[[str], Json]) -> Json:
    """Returns a stored game of format 1 or 2 with its cards named."""
    views: dict[Key, list[Odds]] = {}
    given: dict[Key, str] = {}
    places, doubted = [], set()
    for number, seat in enumerate(state["seats"]):
        photo, window = seat.pop("shot"), seat.pop("window")
        seat.update(photos=[{"id": photo, "window": window}] if photo else [], named=[])
        if not seat["picks"]:
            given |= {(number, row, column): code for row, column, code in seat["given"]}
            doubted |= {(number, row, column) for row, column in seat["doubted"]}
        if photo and not seat["picks"]:
            evidence = reading_of(photo)["evidence"]
            views |= {(number, row, column): evidence[card] for row, column, card in window}
            places += [(number, row, column) for row in range(5) for column in range(5)]
    odds = {key: _combined(card) for key, card in views.items()}
    allowed_jokers = 2 * state["options"]["jokers"]
    verdicts = _verdicts({key: views[key] for key in views if key not in given}, odds, list(given.values()))
    room = allowed_jokers - list(given.values()).count("JK")
    for key, (code, unsure, _) in sorted(verdicts.items(), key=lambda item: (item[1][1], -item[1][2])):
        if code == "JK" and (room := room - 1) < 0 and unsure:
            verdicts[key] = "??", True, 0
    cards = {key: verdicts.get(key, ("??", True))[:2] for key in places} | {key: (given[key], False) for key in given}
    sure = {code for key, (code, unsure) in cards.items() if key in given or not (unsure or key in doubted)} & {*DECK}
    codes = [code for code, _ in cards.values()]
    missing = [code for code in DECK if code not in codes] + ["JK"] * (allowed_jokers - codes.count("JK"))
    for key in places:
        own = odds.get(key, {})
        ranked = sorted(own, key=lambda name: -own[name] * (0.2 if name in sure else 1))
        others = [name for name in ranked if name not in ("BACK", cards[key][0])][:3]
        suspicion = round(sum(own.get(code, 0) for code in missing), 9)
        state["seats"][key[0]]["named"].append([*key[1:], *cards[key], others, suspicion])
    return state


def _combined(views: list[Odds]) -> Odds:
    """Returns the probability of each name by a card's three views."""
    evidence = np.array([[view.get(name, 0) for name in (*NAMES, "NONE")] for view in views], float)
    odds = np.prod((evidence[:, :-1] + evidence[:, -1:] / 54 + 0.001) ** np.array([[0.7], [0.7], [0.5]]), axis=0)
    return dict(zip(NAMES, (odds / odds.sum()).tolist(), strict=True))


def _verdicts(
    views: dict[Key, list[Odds]], odds: dict[Key, Odds], taken: list[str]
) -> dict[Key, tuple[str, bool, float]]:
    """Returns each card's code, whether it is unsure, and its confidence."""
    allowed = {key: odds[key] | {code: 1e-12 for code in taken if code in DECK} for key in views}
    names = dict(zip(views, _assign(list(allowed.values())), strict=True))
    claimed = {name for key, name in names.items() if name in DECK and odds[key][name] > 0.97}
    verdicts: dict[Key, tuple[str, bool, float]] = {}
    for key, name in names.items():
        if name:
            rivals = {other: p * (1 - 0.99 * (other in claimed and other != name)) for other, p in allowed[key].items()}
            confidence, (first, second, face) = rivals[name] / sum(rivals.values()), views[key]
            support = min(max(first.get(name, 0), second.get(name, 0)), 1 if name in DECK else face.get(name, 0))
            against = [view.get(n, 0) * rivals[n] / odds[key][n] for view in views[key] for n in NAMES if n != name]
            is_likeliest = name == max(NAMES, key=odds[key].__getitem__)
            is_sure = confidence >= 0.97 and is_likeliest and support >= 0.75 and max(against) < 0.6
            verdicts[key] = name.replace("BACK", "??"), not is_sure, confidence
    return verdicts


def _assign(cards: list[Odds]) -> list[str]:
    """Returns the likeliest names, in which only jokers and backs repeat; "" for a card that gets none."""
    names = [max(NAMES, key=card.__getitem__) for card in cards]
    if any(names.count(name) > 1 for name in DECK):
        spares = [max(NAMES[52:], key=card.__getitem__) for card in cards]
        rows = [[card[name] for name in DECK] + [0.0] * len(cards) for card in cards]
        for number, row in enumerate(rows):
            row[52 + number] = max(cards[number][spares[number]], 0.02)
        columns = cheapest_assignment((-np.log(np.array(rows) + 1e-30)).tolist())
        chosen = zip(columns, spares, cards, strict=True)
        return [DECK[column] if column < 52 else _if_likely(spare, card) for column, spare, card in chosen]
    return list(map(_if_likely, names, cards))


def _if_likely(name: str, card: Odds) -> str:
    return name if card[name] > 0.02 else ""

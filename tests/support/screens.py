"""Every screen of the app, with something on it."""

import io

from pokergrid.webapp.views.access import table_code

from games import ANN, BEN
from needs import sample
from plays import random_game

CLUB = ["Christopher Lee", "Christina Ode", "Ann", "Ben", "سارة", "Di", "Ed"]


def photo(name):
    return lambda: (io.BytesIO(sample(name)[0].read_bytes()), "a.jpg")


def fill(device):
    """Plays a few of everything on the device, and returns each screen's address by its name."""

    def new(kind="sudoku", **fields):
        return device.post(f"/new/{kind}", **{"name": ["Ann", "Ben"], **fields}).location

    result, half, doubtful, totals, duels = new(), new(), new(), new(), new(method="head-to-head")
    device.post(f"{result}/grids/0/photo", photo=photo("two-grids"))
    device.post(f"{half}/grids/0/photo", photo=photo("half-played"))
    device.post(f"{doubtful}/grids/0/photo", photo=photo("joker"))
    device.post(f"{totals}/totals", total=[24, 19])
    device.post(f"{duels}/grids/0/text", text=ANN + BEN)
    recorded, flipping, hinted = (device.play(random_game(1, turns)[0]) for turns in (50, 24, 24))
    stealing = device.play(random_game(2, 20, stealing="free", jokers=True)[0], stealing="free", jokers="on")
    for url, turn in (
        (hinted, random_game(1)[0].steps[24]),
        (stealing, random_game(2, stealing="free", jokers=True)[0].steps[20]),
    ):
        device.post(f"{url}/turn/hints/0", on="")
        device.post(f"{url}/turn/card", at="g0{}{}".format(*turn.at), card=turn.flipped.code)
    device.play_on_the_screen(screen := new("screen", opponent="medium"), 9)
    device.play_on_the_screen(squares := new("screen-squares"), 9)
    device.play_on_the_screen(daily := device.post("/todays-deal", name="Ann").location)
    parry = new("parry", name=["Ann", "Ben", "Christopher", "Di"])
    for number, kind in enumerate(
        ["one_pair"] * 4 + ["three_of_a_kind", "two_pair", "full_house", "straight"] + ["two_pair"] * 2
    ):
        device.post(f"{parry}/kind", player=number % 4, kind=kind)
    device.score_round(ended := device.club(*CLUB, title="Tuesday club"))
    device.post(f"{ended}/end")
    club, match = device.club(*CLUB, title="Tuesday club"), device.match("Kid", "Dad", head_start=[5, 0])
    device.score_round(match)
    device.post("/learn/b/0?name=Ann", guess="one_pair")
    return {
        "home": "/",
        "empty game": new(name=["Cy", "Di"]),
        "result": result,
        "grid": f"{result}/grids/0",
        "card": f"{result}/grids/0/cards/1/1",
        "what was read": f"{result}/grids/0/photo",
        "picture": f"{result}/picture",
        "count": f"{result}/count",
        "call": f"{result}/call/0",
        "review by layout": f"{result}/review",
        "find the swap": f"{result}/review/0/swap?show",
        "more": f"{result}/settings",
        "head start": f"{result}/head-start",
        "totals": f"{result}/totals",
        "written result": totals,
        "duels": duels,
        "half played": half,
        "open line": f"{half}/grids/0/lines/0",
        "doubts": doubtful,
        "tap cards": f"{totals}/grids/1/enter",
        "type cards": f"{totals}/grids/1/text",
        "pick hands": f"{totals}/grids/1/hands/0",
        "in play": flipping,
        "turn": f"{flipping}/turn",
        "hint": f"{hinted}/turn",
        "tried move": f"{hinted}/turn?try=m0",
        "stealing": f"{stealing}/turn",
        "follow": f"{flipping}/follow",
        "review by turn": f"{recorded}/review",
        "puzzle": f"{recorded}/review/turns/30",
        "replay": f"{recorded}/turns/31",
        "learn": "/learn",
        "first game": "/first-game/5",
        "first game, dealing": "/first-game/10",
        "new hand": "/learn/a/new/0?name=Ann",
        "question": "/learn/a/1?name=Ann",
        "right answer": "/learn/b/0?name=Ann&guess=one_pair",
        "new screen game": "/new/screen",
        "screen game": screen,
        "screen squares": squares,
        "deal of the day": daily,
        "new parry": "/new/parry",
        "parry": parry,
        "parry hand": f"{parry}/players/0/play?cards=KH,KD",
        "parry several": f"{parry}/players/0/gather?groups=KH,KD,6S",
        "new club": "/events/new/club",
        "next week": f"{ended}/next-week",
        "new match": "/events/new/match",
        "match": match,
        "club round": club,
        "podium": ended,
        "season": f"{ended}/season",
        "projector": f"{club}/projector",
        "history": "/history",
        "standings": "/standings",
        "player": "/player?name=Ann",
        "bin": "/bin",
        "rules": "/rules",
        "parry rules": "/rules/parry",
        "squares rules": "/rules/squares",
        "chart": f"{result}/chart",
        "settings": "/settings",
        "backup": "/backup",
        "deck": "/deck",
        "blank sheets": "/sheets",
    }


def table_link(device, club):
    """Returns the address that a pupil at the club's first table gets from its code."""
    board = device.board(club)
    with device.app.app_context():
        return f"/t/{table_code(board.event.id, board.tables[0].key)}"

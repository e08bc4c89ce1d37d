"""Formulas for the game as a whole. Each becomes a defined name.

Methods are numbered 1 (points), 2 (head to head) and 3 (unique hands).
"""

import json

from pokergrid.scoring.hands import Kind
from pokergrid.scoring.sudoku import Method
from pokergrid.scoring.totals import MAX_HEAD_START
from pokergrid.webapp.core.sheet import Occasion
from pokergrid.webapp.core.wording import with_head_start
from pokergrid.webapp.games.sudoku.files.workbook import layout
from pokergrid.webapp.games.sudoku.files.workbook.card_formulas import JOKER_NUMBER, card_column
from pokergrid.webapp.games.sudoku.files.workbook.formula import SEATS, Contents, Formula
from pokergrid.webapp.games.sudoku.files.workbook.line_formulas import line_column
from pokergrid.webapp.games.sudoku.options import SWITCHES

FAULTS = (
    "No score: a crossed-out card is not understood, or is used twice, or is a joker too many.",
    "No score: check the variations, the head starts and the points table.",
    "No score: the formulas cannot play jokers in head to head or unique hands. Use pokergrid score on this file.",
)
"""By `Fault_number`, from 1."""


def game_formulas(contents: Contents) -> list[Formula]:
    settings = _settings(contents)
    return [*settings, *_faults(contents, settings), *_result(contents), _for_reading_back(contents)]


def _settings(contents: Contents) -> list[Formula]:
    options, names = contents.report.options, layout.OPTION_NAMES
    method = list(Method).index(options.method) + 1
    return [
        *(
            Formula(f"{name.capitalize()}_on", f'IF({names[name]}="yes",1,0)', int(getattr(options, name)))
            for name in SWITCHES
        ),
        Formula("Method_number", f"IFERROR(MATCH({names['method']},Method_names,0),0)", method),
    ]


def _faults(contents: Contents, settings: list[Formula]) -> list[Formula]:
    is_beyond = int(contents.is_beyond_formulas)
    has_joker = f"COUNTIF({card_column('Card')},{JOKER_NUMBER})>0"
    unchanged = [f"SUM({card_column('Changed')})=0", *(f"{cell.heading}={cell.value}" for cell in settings)]
    unchanged += [f"N({layout.name_of('Head_start', seat)})={contents.players[seat].head_start}" for seat in SEATS]
    bad_settings = [
        "Method_number=0",
        f"COUNT(Points_table)<{2 * len(Kind)}",
        *(
            f'AND({name}<>"",NOT(AND(ISNUMBER({name}),N({name})=INT(N({name})),N({name})>=0,N({name})<={MAX_HEAD_START})))'
            for name in ("Head_start_1", "Head_start_2")
        ),
        *(f'AND({layout.OPTION_NAMES[name]}<>"yes",{layout.OPTION_NAMES[name]}<>"no")' for name in SWITCHES),
        *{"Method_number=2" for player in contents.players if player.picks},
    ]
    fault = f"IF(SUM({card_column('Wrong')})>0,1,IF(OR({','.join(bad_settings)}),2,IF(Beyond_formulas>From_app,3,0)))"
    return [
        Formula("Beyond_formulas", f"IF(AND(Method_number>1,{has_joker}),1,0)", is_beyond),
        Formula("From_app", f"IF(AND(Beyond_formulas=1,{','.join(unchanged)}),1,0)", is_beyond),
        Formula("Fault_number", fault, 0),
    ]


def _result(contents: Contents) -> list[Formula]:
    report, formulas = contents.report, []
    for seat in SEATS:
        points, counted, complete = (line_column(heading, seat) for heading in ("Points", "Counted", "Complete"))
        finished, result = f"IF(SUMPRODUCT({complete},{counted})=SUM({counted}),1,0)", contents.players[seat].score
        name = f'IF(TRIM(Name_{seat + 1})="","Player {seat + 1}",Name_{seat + 1})'
        formulas.append(Formula(layout.name_of("Player", seat), name, contents.players[seat].name))
        formulas.append(Formula(layout.name_of("Total", seat), f"SUMPRODUCT({points},{counted})", result.total))
        total, extra = (layout.name_of(what, seat) for what in ("Total", "Head_start"))
        head_start = contents.players[seat].head_start
        formulas.append(Formula(layout.name_of("With_start", seat), f"{total}+N({extra})", result.total + head_start))
        shown = f'{total}&IF(N({extra})>0," + "&{extra},"")'
        formulas.append(Formula(layout.name_of("Shown", seat), shown, with_head_start(result.total, head_start)))
        formulas.append(Formula(layout.name_of("Finished", seat), finished, int(result.complete)))
    has_second = f"Method_number=2,SUM({line_column('Cards', 1)},{line_column('Jokers', 1)})>0"
    players: str | None = f"IF(OR({has_second}),2,1)"
    if len(report.players) == len(SEATS):
        # On a blank sheet, one full grid and no second name is a game for one.
        players = f'IF(OR({has_second},Finished_1=0,Player_2<>"Player 2"),2,1)' if not contents.occasion else None
    lead = {None: 0, 0: 1, 1: -1}[report.score.winner]
    by_hands = f"SIGN(SUM({line_column('Edge', 0)}))"
    by_totals = f"IF(AND(With_start_1=With_start_2,Method_number=2),{by_hands},SIGN(With_start_1-With_start_2))"
    return [
        *formulas,
        Formula("Players_count", players, len(report.players)),
        Formula("Game_over", "IF(Players_count=1,Finished_1,Finished_1*Finished_2)", int(report.score.complete)),
        Formula("Lead_sign", f"IF(Game_over*Players_count<2,0,IF(From_app=1,{lead},{by_totals}))", lead),
        Formula("In_doubt", f'IF({layout.CHECKED}="yes",0,1)', int(not report.confirmed)),
    ]


def _for_reading_back(contents: Contents) -> Formula:
    players, occasion = contents.report.players, contents.occasion or Occasion()
    stored = {
        "version": 4,
        "players": [{**each.details, "unsure": each.unsure, "oriented": each.oriented} for each in players],
        "date": contents.occasion and str(occasion.played.date()),
        "label": occasion.label,
        "note": occasion.note,
    }
    return Formula(layout.FROM_APP, None, json.dumps(stored))

"""Learns the coach's values by playing many games at once, with TD(lambda) on the position after each move."""

import json
from collections.abc import Iterator
from copy import deepcopy
from itertools import combinations_with_replacement
from pathlib import Path

import torch
from torch import Tensor, nn
from tqdm import tqdm

from pokergrid.scoring.cards import DECK, JOKER, Rank, Suit
from pokergrid.scoring.coach import values
from pokergrid.scoring.coach.line_tables import LineTable, card_code
from pokergrid.scoring.grid import LINES, PLACES
from pokergrid.scoring.points import PointsTable

GAMES_AT_ONCE, BATCH, TRACE = 400, 500, 0.6
WIDTHS = (32, 16)
POINTS = -6
"""Where a line's present points are among its inputs."""
JOKER_CARD, NO_CARD = len(DECK), len(DECK) + 1
LINE_PLACES = torch.tensor([[PLACES.index(place) for place in line.places] for line in LINES])
IS_IN_LINE = torch.zeros(len(PLACES), len(LINES)).scatter_(0, LINE_PLACES.T, 1).bool()


class Shapes:
    """Every mix of up to five ranks, or suits, and jokers: its number, its features, and what one card makes of it."""

    def __init__(self, of_ranks: bool) -> None:
        size = len(Rank) if of_ranks else len(Suit)
        mixes = [mix for count in range(6) for mix in combinations_with_replacement(range(size + 1), count)]
        self.counts = [tuple(map(mix.count, range(size + 1))) for mix in mixes if mix.count(size) <= 2]
        numbers = {counts: number for number, counts in enumerate(self.counts)}
        own = [card.rank - Rank.TWO if of_ranks else list(Suit).index(card.suit) for card in DECK]
        self.of_card = torch.eye(size)[own]

        def steps(change: int) -> Tensor:
            table = [
                [*(numbers.get((*each[:at], each[at] + change, *each[at + 1 :]), 0) for at in range(size + 1)), number]
                for number, each in enumerate(self.counts)
            ]
            return torch.tensor(table)[:, [*own, size, size + 1]]

        self.added, self.removed = steps(1), steps(-1)
        shapes = [(values.rank_shape if of_ranks else values.suit_shape)(each[:-1], each[-1]) for each in self.counts]
        self.features = torch.tensor([shape.features for shape in shapes])
        self.wanted = torch.tensor(
            [[[float(at in each) for at in range(size)] for each in shape.wanted] for shape in shapes]
        )

    def inputs(self, numbers: Tensor, unseen: Tensor) -> list[Tensor]:
        """Returns the features of lines shaped (games, lines), given each card's share of the unseen ones."""
        shares = self.wanted[numbers].flatten(1, 2) @ (unseen @ self.of_card)[..., None]
        return [self.features[numbers], values.SHARE_SCALE * shares.view(*numbers.shape, -1)]


class Learner:
    def __init__(self, ranks: Shapes, suits: Shapes, table: PointsTable) -> None:
        self.shapes = ranks, suits
        self.is_suited = torch.tensor([sum(map(bool, each[:-1])) == 1 for each in suits.counts]).long()
        points, spades = (
            LineTable(lambda hands: max(table[hand.kind] for hand in hands)),
            [DECK[(at + 1) % 13] for at in range(13)],
        )
        other_suit = card_code(DECK[13]) - card_code(DECK[0])

        def worth(counts: tuple[int, ...], is_suited: bool) -> int:
            if max(counts[:-1]) > (1 if is_suited else 4):
                return 0
            code = sum(count * card_code(card) for count, card in zip(counts, [*spades, JOKER], strict=True))
            return points[code if is_suited or sum(counts[:-1]) < 2 else code + other_suit]

        self.points = torch.tensor(
            [[worth(each, suited) for suited in (False, True)] for each in ranks.counts]
        ) / values.scale_of(table)

    def inputs(self, lines: Tensor, is_diagonal: Tensor, unseen: Tensor, turn: Tensor) -> Tensor:
        """Returns the network's inputs for lines shaped (games, lines, 2), in the order that `Judge` gives them."""
        ranks, suits = lines.unbind(-1)
        points = self.points[ranks, self.is_suited[suits]]
        parts = [*self.shapes[0].inputs(ranks, unseen), *self.shapes[1].inputs(suits, unseen), points[..., None]]
        return torch.cat([*parts, is_diagonal.expand_as(points)[..., None], turn.expand(*points.shape, -1)], -1)

    def changed(self, lines: Tensor, taken: Tensor, put: Tensor) -> Tensor:
        return torch.stack(
            [each.added[each.removed[lines[..., at], taken], put] for at, each in enumerate(self.shapes)], -1
        )

    @torch.no_grad()
    def play(self, network: nn.Module, diagonals: bool, jokers: bool) -> Iterator[tuple[Tensor, Tensor]]:
        """Plays games greedily. Yields, after each move, the inputs of every line and the value of the position."""
        count, games = 12 if diagonals else 10, torch.arange(GAMES_AT_ONCE)
        deals = torch.rand(len(games), len(DECK)).argsort(1)
        if jokers:
            deals[games, torch.randint(25, (len(games),))] = JOKER_CARD
        # The middle cards are places 25 and 26, which are in no line.
        table = torch.cat([torch.full((len(games), 25), NO_CARD), deals[:, 25:27]], 1)
        is_in = torch.cat([IS_IN_LINE[:, :count], torch.zeros(2, count, dtype=torch.bool)])
        unseen = torch.ones(len(games), NO_CARD).scatter_(1, deals[:, 25:27], 0)
        lines, is_diagonal = torch.zeros(len(games), count, 2, dtype=torch.long), (torch.arange(count) >= 10).float()
        for turn in range(25):
            card, place = deals[:, turn, None], (torch.rand(len(games), 27) * (table == NO_CARD)).argmax(1)
            table[games, place], unseen[games, deals[:, turn]] = deals[:, turn], 0
            here = is_in[place]
            lines = torch.where(here[..., None], self.changed(lines, torch.tensor(NO_CARD), card), lines)
            shares, about = (
                nn.functional.normalize(unseen[:, :-1], 1),
                torch.tensor(values.turn_features(24 - turn, diagonals, jokers)),
            )

            def judge(
                lines: Tensor,
                is_diagonal: Tensor,
                state: tuple[Tensor, Tensor] = (shares, about),
                is_last: bool = turn == 24,
            ) -> tuple[Tensor, Tensor]:
                inputs = self.inputs(lines, is_diagonal, *state)
                return inputs, inputs[..., POINTS] + (0 if is_last else network(inputs)[..., 0])

            now = judge(lines, is_diagonal)[1]
            # What each line gains by taking the flipped card in each of its places...
            others = self.changed(lines[:, :, None], table[:, LINE_PLACES[:count]], card[..., None]).flatten(1, 2)
            taking = judge(others, is_diagonal.repeat_interleave(5))[1].view(-1, count, 5) - now[..., None]
            gains = torch.zeros(len(games), 27).index_add_(
                1, LINE_PLACES[:count].flatten(), (taking * ~here[..., None]).flatten(1)
            )
            # ...and what the flipped card's own lines gain by taking each other card.
            own = here.float().topk(4 if diagonals else 2).indices
            others = self.changed(lines[games[:, None], own][:, :, None], card[..., None], table[:, None]).flatten(1, 2)
            giving = judge(others, is_diagonal[own].repeat_interleave(27, 1))[1].view(len(games), -1, 27)
            counts = here.gather(1, own)[..., None] & ~is_in.T[own]
            target = (gains + ((giving - now.gather(1, own)[..., None]) * counts).sum(1)).argmax(1)

            other, there = table[games, target][:, None], is_in[target]
            lines = torch.where((here & ~there)[..., None], self.changed(lines, card, other), lines)
            lines = torch.where((there & ~here)[..., None], self.changed(lines, other, card), lines)
            table[games, place], table[games, target] = other[:, 0], card[:, 0]
            inputs, worth = judge(lines, is_diagonal)
            yield inputs, worth.sum(1)

    def learn(self, network: nn.Module, rounds: int, title: str) -> None:
        optimiser = torch.optim.Adam(network.parameters())
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, rounds, pct_start=0.05)
        for number in (progress := tqdm(range(rounds), desc=title)):
            inputs, worths = zip(*self.play(network, number % 4 == 1, number % 5 == 2), strict=True)
            targets = [worths[-1]]
            for worth in worths[-2:0:-1]:
                targets.append(TRACE * targets[-1] + (1 - TRACE) * worth)
            positions, wanted = torch.cat(inputs[:-1]), torch.cat(targets[::-1])
            for batch in torch.randperm(len(wanted)).split(BATCH):
                lines = positions[batch]
                loss = ((lines[..., POINTS] + network(lines)[..., 0]).sum(1) - wanted[batch]).square().mean()
                optimiser.zero_grad()
                loss.backward()
                optimiser.step()
            schedule.step()
            if number % 20 == 0:
                progress.set_postfix(mean=float(worths[-1].mean()))


def learn_values(file: Path, games: int, seed: int) -> None:
    """Writes a network for each points table. The first is learnt from `games`, and each other goes on from it."""
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    ranks, suits, learnt = Shapes(of_ranks=True), Shapes(of_ranks=False), dict[str, object]()
    size = ranks.features.shape[1] + ranks.wanted.shape[1] + suits.features.shape[1] + suits.wanted.shape[1] - POINTS
    first = nn.Sequential(nn.Linear(size, WIDTHS[0]), nn.ReLU(), nn.Linear(*WIDTHS), nn.ReLU(), nn.Linear(WIDTHS[1], 1))
    for name, table in values.TABLES.items():
        network = deepcopy(first) if learnt else first
        Learner(ranks, suits, table).learn(network, max(3, games // GAMES_AT_ONCE // (4 if learnt else 1)), name)
        layers = [layer for layer in network if isinstance(layer, nn.Linear)]
        learnt[name] = [
            [part.detach().double().round(decimals=4).tolist() for part in layer.parameters()] for layer in layers
        ]
    file.write_text(json.dumps(learnt, separators=(",", ":")) + "\n")

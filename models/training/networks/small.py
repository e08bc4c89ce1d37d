"""The small networks. Each takes uint8 crops shaped (batch, height, width, 3), just as `Cropper` gives them."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from pokergrid.models.training.networks.patches import PATCH, UNDECIDED
from pokergrid.scoring.cards import DECK, Rank, Suit
from pokergrid.vision.arrays import Numbers
from pokergrid.vision.networks.classifiers import FEATURES, TRAITS
from pokergrid.vision.networks.spotter import SPOTTER_ANSWERS
from pokergrid.vision.photo.crops import CORNER, FACE, INDEX, SURROUNDINGS, Window
from pokergrid.vision.reading import NAMES

BLURRED_ONE_IN = 8
MAX_BLUR = 0.03
"""In card widths."""
MAX_OVERREACH = 14
"""In pixels of a corner's crop."""


def _layers(plan: Sequence[tuple[int, int]]) -> nn.Sequential:
    """Returns one 3x3 convolution for each (channels, stride)."""
    layers: list[nn.Module] = []
    before = 3
    for channels, stride in plan:
        layers += [nn.Conv2d(before, channels, 3, stride, 1, bias=False), nn.BatchNorm2d(channels), nn.ReLU(True)]
        before = channels
    return nn.Sequential(*layers)


def _warped_and_tinted(crops: Tensor, shifts: Numbers | float = 0) -> Tensor:
    """Returns the crops, each slightly changed in place."""
    size = np.array([crops.shape[2], crops.shape[1]])
    warps = np.eye(2, 3) + torch.randn(len(crops), 2, 3).numpy() * (0.035, 0.035, 1.3)
    warps[..., 2] += size / 2 - warps[..., :2] @ size / 2 + shifts
    mixes = np.eye(3) + torch.randn(len(crops), 3, 3).numpy() * 0.04
    for crop, warp, mix in zip(crops.numpy(), warps, mixes, strict=True):
        crop[:] = cv2.transform(cv2.warpAffine(crop, warp, size.tolist(), borderMode=cv2.BORDER_REPLICATE), mix)
    return crops


class SmallNetwork(nn.Module):
    outputs: tuple[str, ...] = ("answers",)
    free_axes: tuple[str, ...] = ("batch",)
    window: Window
    body: nn.Module

    def features(self, crops: Tensor) -> Tensor:
        """Returns the body's feature maps. Each crop is normalised first, so brightness and contrast do not matter."""
        pixels = crops.float()
        sample = pixels[:, ::4, ::4]
        mean = sample.mean((1, 2, 3), keepdim=True)
        spread = (sample - mean).square().mean((1, 2, 3), keepdim=True).sqrt()
        return self.body(((pixels - mean) / (spread + 4)).permute(0, 3, 1, 2))

    def augmented(self, crops: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        """Returns the batch randomly altered, with its targets altered to match."""
        raise NotImplementedError

    def loss(self, answers: Tensor, targets: Tensor) -> Tensor:
        raise NotImplementedError


class Squarer(SmallNetwork):
    """Gives eight corner offsets in box sides, then the logits of "lies sideways" and "is a card"."""

    window = SURROUNDINGS

    def __init__(self) -> None:
        super().__init__()
        self.body = _layers([(16, 2), (32, 2), (32, 1), (48, 2), (64, 1), (64, 2), (64, 1)])
        self.head = nn.Sequential(nn.Flatten(), nn.Linear(64 * 6 * 6, 192), nn.ReLU(True))
        self.answer = nn.Linear(192, 10)

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        hidden = self.head(self.features(crops))
        # bfloat16 has too few digits for a corner's position.
        with torch.autocast("cpu", enabled=False):
            return (self.answer(hidden.float()) * torch.tensor([0.1] * 8 + [1, 1]),)

    def augmented(self, crops: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        offsets = targets[:, :8].reshape(-1, 4, 2)
        if torch.rand(1) < 0.5:
            crops, offsets = crops.flip(2), offsets[:, [1, 0, 3, 2]] * torch.tensor([-1, 1])
        if torch.rand(1) < 0.5:
            crops, offsets = crops.flip(1), offsets[:, [3, 2, 1, 0]] * torch.tensor([1, -1])
        return crops, torch.cat([offsets.flatten(1), targets[:, 8:]], 1)

    def loss(self, answers: Tensor, targets: Tensor) -> Tensor:
        is_card = targets[:, 9]
        corners = (answers[:, :8] - targets[:, :8]).abs().mean(1)
        flags = functional.binary_cross_entropy_with_logits(answers[:, 8:], targets[:, 8:], reduction="none")
        return ((corners * 20 + flags[:, 0]) * is_card + flags[:, 1]).mean()


class Under(SmallNetwork):
    """For a card's corner: the logits of "another card lies under it" and of "one does whose index is hidden"."""

    window = CORNER

    def __init__(self) -> None:
        super().__init__()
        self.body = _layers([(16, 2), (24, 2), (32, 1), (48, 2), (48, 1), (64, 2)])
        self.head = nn.Sequential(nn.Flatten(), nn.Linear(64 * 6 * 5, 32), nn.ReLU(True), nn.Linear(32, 2))

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        return (self.head(self.features(crops)),)

    def augmented(self, crops: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        # An outline can take in the edge of the card beneath, or be trimmed too far.
        inwards = (torch.rand(len(crops), 2) * 2 - 1) * (torch.rand(len(crops), 2) < 0.6) * MAX_OVERREACH
        return _warped_and_tinted(crops, inwards.numpy()), targets

    def loss(self, answers: Tensor, targets: Tensor) -> Tensor:
        losses = functional.binary_cross_entropy_with_logits(answers, targets.clamp(min=0), reduction="none")
        return (losses * (targets >= 0)).mean()


class Spotter(SmallNetwork):
    """For each cell of a picture of any size: the logit of "an index is here", the way to it, and its card's sides.

    Last comes the logit of "a card's corner is here, with its index hidden".
    """

    window = PATCH
    free_axes = ("batch", "height", "width")

    def __init__(self) -> None:
        super().__init__()
        self.body = _layers([(16, 2), (24, 2), (32, 1), (48, 2), (48, 1), (48, 1), (48, 1), (48, 1)])
        self.answer = nn.Linear(48, SPOTTER_ANSWERS)

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        hidden = self.features(crops).permute(0, 2, 3, 1)
        with torch.autocast("cpu", enabled=False):
            return (self.answer(hidden.float()) * torch.tensor([1, 0.1, 0.1, 1, 1, 1, 1, 1]),)

    def augmented(self, crops: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        """Returns the batch in a random quarter turn. A flip would put an index in the wrong corner."""
        for _ in range(int(torch.randint(4, ()))):
            crops, targets = crops.rot90(1, (1, 2)), targets.rot90(1, (1, 2))
            targets = targets[..., [0, 2, 1, 4, 3, 6, 5, 7]] * torch.tensor([1, 1, -1, 1, -1, 1, -1, 1])
        return crops.contiguous(), targets

    def loss(self, answers: Tensor, targets: Tensor) -> Tensor:
        maps = [0, 7]
        nearness, is_decided = targets[..., maps].clamp(min=0), targets[..., maps] != UNDECIDED
        finding = functional.binary_cross_entropy_with_logits(answers[..., maps], nearness, reduction="none")
        errors = (answers[..., 1:7] - targets[..., 1:7]).abs() @ torch.tensor([10.0, 10, 2, 2, 1.5, 1.5])
        return ((finding * is_decided).sum() + (errors * nearness[..., 0]).sum()) / (nearness[..., 0].sum() + 1)


class Classifier(SmallNetwork):
    """Gives a logit for each of `NAMES`. A card's is its rank's plus its suit's, so cards share what is learnt.

    It also gives the features behind the logits, which the learnt deck compares, and an index's traits.
    """

    outputs = ("answers", "features", "traits")

    def __init__(self, window: Window, plan: Sequence[tuple[int, int]]) -> None:
        super().__init__()
        self.window = window
        self.body = _layers(plan)
        others = len(NAMES) - len(DECK)
        self.head = nn.Linear(plan[-1][0], len(Rank) + len(Suit) + others)
        self.traits = nn.Linear(plan[-1][0], TRAITS)
        to_classes = torch.block_diag(torch.zeros(len(Rank) + len(Suit), len(DECK)), torch.eye(others))
        for column, card in enumerate(DECK):
            to_classes[[list(Rank).index(card.rank), len(Rank) + list(Suit).index(card.suit)], column] = 1
        self.to_classes = nn.Buffer(to_classes, persistent=False)

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        features = self.features(crops).mean((2, 3))
        return self.head(features) @ self.to_classes, features, self.traits(features)

    def augmented(self, crops: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        if self.window is FACE and torch.rand(1) < 0.5:
            crops = crops.flip(1, 2)
        crops = _warped_and_tinted(crops)
        # Some crops are blurred past reading, or the network would never learn to doubt.
        pixels_across_card = self.window.width / (self.window.right - self.window.left)
        for crop in crops.numpy()[::BLURRED_ONE_IN]:
            crop[:] = cv2.GaussianBlur(crop, (0, 0), (0.005 + float(torch.rand(1)) * MAX_BLUR) * pixels_across_card)
        return crops, targets

    def loss(self, answers: Tensor, targets: Tensor) -> Tensor:
        names, letters, mirrored = answers.split([len(NAMES), TRAITS - 1, 1], 1)
        loss = functional.cross_entropy(names, targets[:, 0], label_smoothing=0.01)
        if self.window is FACE:
            return loss
        is_mirrored = functional.binary_cross_entropy_with_logits(mirrored[:, 0], targets[:, 2].float())
        return loss + 0.5 * functional.cross_entropy(letters, targets[:, 1]) + 0.5 * is_mirrored


def build(name: str, checkpoint: Path | None = None) -> SmallNetwork:
    network: SmallNetwork
    if name == "square":
        network = Squarer()
    elif name == "spotter":
        network = Spotter()
    elif name == "under":
        network = Under()
    elif name == "index":
        network = Classifier(INDEX, [(16, 2), (32, 2), (48, 1), (64, 2), (80, 1), (128, 2), (FEATURES, 1)])
    else:
        network = Classifier(FACE, [(16, 2), (32, 2), (48, 1), (64, 2), (64, 1), (128, 2), (FEATURES, 1)])
    if checkpoint:
        network.load_state_dict(torch.load(checkpoint, weights_only=True))
    return network


def save(network: SmallNetwork, checkpoint: Path) -> None:
    halved = {key: value.half() if value.is_floating_point() else value for key, value in network.state_dict().items()}
    partial = checkpoint.with_suffix(".part")
    torch.save(halved, partial)
    partial.replace(checkpoint)

"""The reader's thresholds. `models/weights/thresholds.toml` gives their values and says what each one means."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

from pokergrid.scoring.errors import InputError

SHIPPED_WEIGHTS = Path(str(files("pokergrid.models") / "weights"))
FILE_NAME = "thresholds.toml"


@dataclass(frozen=True)
class Thresholds:
    min_box_score: float
    same_box_overlap: float
    small_for_classifiers: float
    slanted: float
    min_presence: float
    retry_presence: float
    clear: float
    plain: float
    gap_agreement: float
    same_card_overlap: float
    max_covered_share: float
    size_tolerance: float
    sure_size_tolerance: float
    min_readable_share: float
    readable_share: float
    excused_cards: int
    lost_card: float
    back_edges: float
    back_in_deck: float
    back_reach: float
    back_colour: float
    back_texture: float
    back_corners: float
    back_face: float
    min_spot_score: float
    min_spot_area: float
    clear_spot_score: float
    sure_spot_score: float
    steady_index: float
    same_index: float
    same_corner: float
    covered_share: float
    touching_share: float
    stray_share: float
    hidden_index: float
    card_under: float
    card_under_unlikely: float
    card_under_back: float
    oversize: float
    hidden_card: float
    same_hidden_index: float
    snug_fit: float
    loose_fit: float
    slipped_fit: float
    rival_overlap: float
    search_gaps_from: int
    min_grid_cards: int
    min_line_cards: int
    widest_step: float
    clear_match: float
    hand_gap: float
    index_weight: float
    face_weight: float
    view_error: float
    min_name: float
    sure: float
    sure_view: float
    clear_letter: float
    objection: float
    dissent: float
    slight_dissent: float
    ruled_out: float
    darkest_paper: float
    min_sharpness: float
    narrowest_card: float
    steepest: float
    try_mirror: float
    max_overhang: float
    suit_doubt: float
    washed_out: float
    glaring: float
    learning_reach: float
    learning_strength: float
    learnt_agreement: float


@cache
def load_thresholds(folder: Path = SHIPPED_WEIGHTS) -> Thresholds:
    """Returns the shipped thresholds, overridden by any that a folder of weights has."""
    texts = [file.read_text("utf-8") for file in (SHIPPED_WEIGHTS / FILE_NAME, folder / FILE_NAME) if file.is_file()]
    shipped, own = tomllib.loads(texts[0]), tomllib.loads(texts[-1])
    if unknown := sorted(own.keys() - shipped.keys()):
        raise InputError(
            f"{folder / FILE_NAME} sets {', '.join(unknown)}, which the reader does not use. Take that out."
        )
    return Thresholds(**shipped | own)

"""How well a scan reads synthetic hand-held clips, against one frame of each."""

from pathlib import Path

from measuring import DATA

from pokergrid.vision import PhotoError, find_grids, read_photo
from pokergrid.vision.reading import Reading
from pokergrid.vision.scan.progress import Scan
from pokergrid.vision.thresholds import load_thresholds

CLIPS = 100
FRAMES = 20
"""Then the player is taken to tap Finish."""
SEED = 15


def clips(_: Path) -> None:
    from pokergrid.models.training.scenes.sources import HELD_OUT, Sources
    from pokergrid.models.training.scenes.test_sets import grids_as_seen, held_out_scenes

    from clips import as_jpeg, hand_held

    sources = Sources.gather(DATA / "decks", DATA / "tables", HELD_OUT, held_out=True)
    results: dict[str, list[tuple[bool, bool, int]]] = {"The first frame": [], "The scan": []}
    lengths = []
    for number, (name, scene) in enumerate(held_out_scenes(sources, CLIPS, SEED, both=False, harsh=False)):
        scan, (truth,) = Scan(1, load_thresholds()), grids_as_seen(scene)
        for count, frame in enumerate(hand_held(scene.picture, number, FRAMES), 1):
            reading = read_photo(as_jpeg(frame))
            if count == 1:
                results["The first frame"].append(_judged(reading, truth))
            if scan.add(reading).is_done:
                lengths.append(count)
                break
        results["The scan"].append(judged := _judged(scan.table.reading(), truth))
        if not judged[0]:
            print(f"{name} is wrong{', silently' if judged[1] else ''}")
    for title, outcomes in results.items():
        right, silent, flags = map(sum, zip(*outcomes, strict=True))
        print(f"{title}: {right} of {CLIPS} wholly right, {silent} silent, {flags / CLIPS:.2f} flags a clip")
    print(f"{len(lengths)} finished by themselves, after a median of {sorted(lengths)[len(lengths) // 2]} frames")


def _judged(reading: Reading, truth: list[list[str]]) -> tuple[bool, bool, int]:
    """Returns whether the grid is wholly right, whether it is wrong with no flag, and its flags."""
    try:
        seen = find_grids(reading, jokers=True)[0]
    except PhotoError:
        return False, False, 0
    rows = seen.grid.to_rows()
    wrong = {place for place, _ in seen.grid.items() if rows[place[0]][place[1]] != truth[place[0]][place[1]]}
    return not wrong, not wrong <= set(seen.unsure), len(seen.unsure)

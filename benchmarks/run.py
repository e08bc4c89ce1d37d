"""Measures speed and memory: `python benchmarks/run.py [PART...]`. Linux only, since memory is read from /proc."""

import sys
import tempfile
from pathlib import Path

import coaching
import following
import limits
import phone
import reading
import scanning
import serving

# The benchmarks use the tests' servers and synthetic video.
sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))

PARTS = {
    "scoring": serving.scoring,
    "review": serving.review,
    "coach": coaching.strength,
    "stealing": coaching.stealing,
    "luck": coaching.luck,
    "par": coaching.par,
    "hints": coaching.hint_time,
    "reading": reading.reading,
    "learning": reading.learning,
    "tables": reading.bare_tables,
    "clips": scanning.clips,
    "films": following.filmed_games,
    "phone": phone.speed,
    "phone-evening": phone.evening,
    "phone-following": phone.following,
    "phone-memory": phone.memory,
    "phone-backups": phone.backups,
    "uploads": serving.uploads,
    "exports": serving.exports,
    "pages": serving.pages,
    "texts": limits.texts,
    "photos": limits.photos,
    "backups": limits.backups,
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"No such part: {', '.join(unknown)}. The parts are: {', '.join(PARTS)}.")
for name in sys.argv[1:] or PARTS:
    with tempfile.TemporaryDirectory() as folder:
        PARTS[name](Path(folder))

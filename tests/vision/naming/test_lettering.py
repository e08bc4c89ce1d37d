import numpy as np
import pytest

from pokergrid.vision.naming.lettering import with_lettering
from pokergrid.vision.naming.verdicts import assign_names
from pokergrid.vision.reading import CardEvidence

from tables import THRESHOLDS, evidence

ORDINARY, V, DUTCH, FRENCH = range(4)


@pytest.mark.parametrize(("kings_letter", "name"), [(DUTCH, "QS"), (FRENCH, "JS"), (ORDINARY, None)])
def test_the_other_letters_say_what_a_v_is(kings_letter, name):
    traits = np.zeros((2, 3, 5))
    traits[0, :, V] = traits[1, :, kings_letter] = 20
    verdict, _ = assign_names(map(CardEvidence, with_lettering(evidence("JS", "KH"), traits, THRESHOLDS)), THRESHOLDS)
    assert (None if verdict.unsure else verdict.cell.code) == name

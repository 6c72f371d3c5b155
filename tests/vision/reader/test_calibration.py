import numpy as np
import pytest

from referee.values import Guess, Marking, Sighting
from vision.reader.calibration import Evidence, calibrated, others_doubts
from vision.reader.plausibility import Presence

PLAIN_TILE, HARDLY_A_TILE = 9.0, 0.5


def seen(confidence, *alternatives):
    outline = ((0, 0), (80, 0), (80, 40), (0, 40))
    return Sighting((6, 4), ((20, 20), (60, 20)), outline, confidence, alternatives=alternatives)


def alone(tile_logit, marking=Marking.PIPS):
    return Evidence(marking, tile_logit, 1.0, Presence(tile_logit))


def in_a_picture(by_the_nets=0.999, others_doubt=0.001):
    return Evidence(Marking.PIPS, 4.0, by_the_nets, Presence(6.0), others_doubt)


@pytest.mark.parametrize("marking", Marking)
def test_a_clear_reading_of_a_plain_tile_stays_sure(marking):
    assert not calibrated(seen(0.999), alone(PLAIN_TILE, marking)).unsure


def test_clear_pips_on_what_is_hardly_a_tile_are_unsure():
    assert calibrated(seen(0.99), alone(HARDLY_A_TILE)).unsure


@pytest.mark.parametrize("doubt", [{"by_the_nets": 0.3}, {"others_doubt": 0.4}])
def test_in_a_picture_a_guess_of_the_nets_or_doubtful_neighbours_make_a_reading_unsure(doubt):
    assert not calibrated(seen(0.96), in_a_picture()).unsure
    assert calibrated(seen(0.96), in_a_picture(**doubt)).unsure


def test_a_tiles_own_doubt_is_not_counted_among_the_others():
    assert others_doubts(np.array([1, 0.9, 0.5])) == pytest.approx([0.3, 0.25, 0.05])


@pytest.mark.parametrize("marking", Marking)
@pytest.mark.parametrize("confidence", [1e-9, 0.4, 0.9, 1.0])
def test_it_never_takes_doubt_away(marking, confidence):
    assert 0 < calibrated(seen(confidence), alone(30.0, marking)).confidence <= confidence


def test_the_odds_between_the_guesses_stand():
    after = calibrated(seen(0.6, Guess((5, 4), 0.3), Guess(None, 0.1)), alone(HARDLY_A_TILE))
    assert after.confidence < 0.6
    assert [(guess.faces, guess.confidence / after.confidence) for guess in after.alternatives] == [
        ((5, 4), pytest.approx(1 / 2)),
        (None, pytest.approx(1 / 6)),
    ]

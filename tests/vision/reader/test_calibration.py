import pytest

from referee.values import Guess, Marking, Sighting
from vision.reader.calibration import calibrated

PLAIN_TILE, HARDLY_A_TILE = 9.0, 0.5


def seen(confidence, *alternatives):
    outline = ((0, 0), (80, 0), (80, 40), (0, 40))
    return Sighting((6, 4), ((20, 20), (60, 20)), outline, confidence, alternatives=alternatives)


@pytest.mark.parametrize("marking", Marking)
def test_a_clear_reading_of_a_plain_tile_stays_sure(marking):
    assert not calibrated(seen(0.999), PLAIN_TILE, marking).unsure


def test_clear_pips_on_what_is_hardly_a_tile_are_unsure():
    assert calibrated(seen(0.99), HARDLY_A_TILE, Marking.PIPS).unsure


def test_a_tile_whose_presence_has_been_weighed_is_not_doubted_for_it_twice():
    after = calibrated(seen(0.6), HARDLY_A_TILE, Marking.PIPS, weighed=True)
    assert 2 * calibrated(seen(0.6), HARDLY_A_TILE, Marking.PIPS).confidence < after.confidence < 0.6


@pytest.mark.parametrize("marking", Marking)
@pytest.mark.parametrize("confidence", [1e-9, 0.4, 0.9, 1.0])
def test_it_never_takes_doubt_away(marking, confidence):
    assert 0 < calibrated(seen(confidence), 30.0, marking).confidence <= confidence


def test_the_odds_between_the_guesses_stand():
    after = calibrated(seen(0.6, Guess((5, 4), 0.3), Guess(None, 0.1)), HARDLY_A_TILE, Marking.PIPS)
    assert after.confidence < 0.6
    assert [(guess.faces, guess.confidence / after.confidence) for guess in after.alternatives] == [
        ((5, 4), pytest.approx(1 / 2)),
        (None, pytest.approx(1 / 6)),
    ]

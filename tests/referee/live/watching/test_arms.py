from dataclasses import replace

from referee.live.watching.arms import laid_by
from referee.live.watching.scene import Scene
from referee.values import Plane, Reach, Sighting, Snapshot

PLACE, FAR_OFF = (800, 500), (1300, 300)
TILE = Sighting((6, 4), ((780, 500), (820, 500)), ((760, 480), (840, 480), (840, 520), (760, 520)))


def arm_that_laid(since, reaches, earlier=()):
    scene = Scene(
        Snapshot((replace(TILE, since=since),), (1600, 1000), Plane.overhead(40), 20, None, reaches)
    )
    return laid_by(scene, scene.tiles, earlier, lambda _: True).get(scene.tiles[0])


def test_an_arm_that_stopped_at_the_place_beats_one_that_only_ended_near_it():
    fetched_first = Reach((800, 0), FAR_OFF, 18, 19.8, ((18.4, FAR_OFF), (19, PLACE)))
    knocked = Reach((0, 500), (700, 500), 18, 19.8, ((18.9, (700, 500)),))
    assert arm_that_laid(18.9, (fetched_first, knocked)) == fetched_first


def test_a_tile_read_late_goes_to_the_arm_that_was_there_when_it_came():
    layer, next_player = Reach((0, 500), (860, 500), 14, 15), Reach((800, 0), PLACE, 18, 19.8)
    assert arm_that_laid(14.5, (next_player,), [layer]) == layer
    assert arm_that_laid(None, (next_player,), [layer]) == next_player


def test_an_arm_that_came_and_went_beats_one_that_was_resting_beside_the_place():
    resting = Reach((800, 0), PLACE, 12, 20, ((12.5, (800, 420)), (19, PLACE)))
    passing = Reach((800, 1000), (800, 450), 18.2, 19.8, ((19, (800, 450)),))
    assert arm_that_laid(18.9, (resting, passing)) == passing


def test_no_arm_laid_a_tile_that_was_there_before_it():
    assert arm_that_laid(5, (Reach((800, 0), PLACE, 18, 19.8),)) is None

import cmath
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.geometry import Face, Motion, side_by_side, touches

LAID = ((0, 0), (1, 0))


def firm(pose, other=LAID):
    return {(t.half, t.face, t.other_half, t.other_face) for t in touches(pose, other) if t.firm}


def askew(near, degrees):
    far = near + cmath.rect(1, math.radians(degrees))
    return (near.real, near.imag), (far.real, far.imag)


@pytest.mark.parametrize(
    ("pose", "wanted"),
    [
        pytest.param(((2, 0), (3, 0)), {(0, Face.END, 1, Face.END)}, id="straight on"),
        pytest.param(((3, 0), (2, 0)), {(1, Face.END, 1, Face.END)}, id="the other way round"),
        pytest.param(((2.4, 0), (3.4, 0)), {(0, Face.END, 1, Face.END)}, id="with a gap"),
        pytest.param(((1, 1), (1, 2)), {(0, Face.END, 1, Face.RIGHT)}, id="a corner off the side"),
        pytest.param(((2, 0), (2, -1)), {(0, Face.LEFT, 1, Face.END)}, id="a corner off the end"),
        pytest.param(
            ((2, -0.5), (2, 0.5)),
            {(0, Face.RIGHT, 1, Face.END), (1, Face.RIGHT, 1, Face.END)},
            id="crosswise",
        ),
        pytest.param(
            ((0.5, -1), (0.5, -2)),
            {(0, Face.END, 0, Face.LEFT), (0, Face.END, 1, Face.LEFT)},
            id="on the middle of a side",
        ),
        pytest.param(askew(2.2 + 0.3j, 30), {(0, Face.END, 1, Face.END)}, id="crooked"),
        pytest.param(((2, 1), (3, 1)), set(), id="corner to corner"),
        pytest.param(((3, 0), (4, 0)), set(), id="a half away"),
    ],
)
def test_contacts_name_both_halves_and_faces(pose, wanted):
    assert firm(pose) == wanted


def test_a_wide_gap_is_near_but_not_firm():
    (touch,) = touches(((2.7, 0), (3.7, 0)), LAID)
    assert not touch.firm


def test_tiles_in_a_hand_lie_side_by_side_and_a_crosswise_double_does_not():
    assert side_by_side(touches(((0.1, 1), (1.1, 1)), LAID))
    assert not side_by_side(touches(((2, -0.5), (2, 0.5)), LAID))


@given(st.floats(0, math.tau), st.floats(-50, 50), st.floats(0.5, 2))
def test_a_contact_is_the_same_anywhere_on_the_table_and_at_any_scale(turn, slide, scale):
    motion = Motion(cmath.rect(scale, turn), slide)
    corner = ((1.1, 1.1), (1.2, 2.1))
    assert firm(motion.carry(corner), motion.carry(LAID)) == firm(corner)


@pytest.mark.parametrize("degrees", [-50, -45, -40, -20, 20, 40, 45, 50])
def test_a_tile_that_swings_out_on_a_corner_touches_firmly(degrees):
    way, side = cmath.rect(1, math.radians(degrees)), math.copysign(0.5, degrees) * 1j
    near = 0.6 + side + way * (0.5 - side)
    first = touches(tuple((each.real, each.imag) for each in (near, near + way)), ((-1, 0), (0, 0)))[0]
    assert (first.half, first.other_half, first.firm) == (0, 1, True)

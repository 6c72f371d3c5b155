import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_bridge.conversation import BUTTONS, SIGNALS, Conversation
from firmware_bridge.lines import Line, LineReader
from referee.live.display import Button, DisplayState, Signal

FIRST, SECOND = DisplayState((0, 0), 1), DisplayState((10, 0), 2, Signal.SCORING, (1,), "first score")


def board_says(kind, *numbers):
    return Line(kind, numbers).encode()


def sequence_of(data):
    (line,) = LineReader().read(data)
    return line.numbers[0]


@pytest.fixture
def greeted():
    conversation = Conversation(pixels=16, muted=False)
    conversation.hear(board_says("H", 1))
    return conversation


def test_every_signal_and_button_has_a_number():
    assert set(SIGNALS) == set(Signal)
    assert set(BUTTONS) == set(Button)


@pytest.mark.parametrize("heard", [b"", b"WLED 2405180\r\n", board_says("H", 2), board_says("B", 1, 0)])
def test_nothing_is_sent_or_counted_until_a_hello_of_our_version(heard):
    conversation = Conversation(pixels=16, muted=False)
    assert conversation.hear(heard) == []
    assert conversation.speak(FIRST, 60.0) == b""


def test_a_new_state_waits_for_the_last_acknowledgement(greeted):
    sequence = sequence_of(greeted.speak(FIRST, 0.0))
    greeted.hear(board_says("A", sequence + 1))
    assert greeted.speak(SECOND, 0.01) == b""
    greeted.hear(board_says("A", sequence))
    assert sequence_of(greeted.speak(SECOND, 0.02)) == sequence + 1


def test_an_unanswered_line_is_sent_again_until_the_board_counts_as_lost(greeted):
    sent = greeted.speak(FIRST, 0.0)
    assert [greeted.speak(FIRST, now) for now in (0.05, 0.1, 0.15, 1.9)] == [b"", sent, b"", sent]
    assert not greeted.is_lost(1.9)
    assert greeted.is_lost(2.0)


def test_a_damaged_line_is_sent_again_at_once(greeted):
    sent = greeted.speak(FIRST, 0.0)
    greeted.hear(board_says("N"))
    assert greeted.speak(FIRST, 0.001) == sent


def test_an_unchanged_state_is_repeated_as_a_heartbeat(greeted):
    greeted.hear(board_says("A", sequence_of(greeted.speak(FIRST, 0.0))))
    assert not greeted.speak(FIRST, 0.4)
    assert greeted.speak(FIRST, 0.5)


def test_each_press_counts_once_even_past_the_end_of_its_numbers(greeted):
    heard = [greeted.hear(board_says("B", number % 256, 1) * 3) for number in range(1, 600)]
    assert heard == [[Button.DRAW]] * 599


@given(
    st.lists(
        st.binary(max_size=30)
        | st.builds(Line, st.sampled_from("HANBSX"), st.lists(st.integers(-2, 5), max_size=3).map(tuple)).map(
            Line.encode
        )
    )
)
def test_whatever_was_heard_a_sound_board_is_understood_again(heard):
    conversation = Conversation(pixels=16, muted=False)
    for moment, data in enumerate(heard):
        assert set(conversation.hear(data)) <= set(Button)
        conversation.speak(FIRST, moment / 100)
    conversation.hear(board_says("H", 1))
    conversation.hear(board_says("A", sequence_of(conversation.speak(SECOND, 100.0))))
    assert conversation.answered
    assert not conversation.is_waiting


def test_the_documented_exchange_is_what_the_bridge_does():
    page = (Path(__file__).parents[2] / "docs" / "display-protocol.md").read_text("utf-8")
    exchange = re.findall(r"^(board|host) +(\$.*\*[0-9A-F]{4})", page, re.MULTILINE)
    conversation, states = Conversation(pixels=16, muted=False), iter([FIRST, SECOND, SECOND, SECOND])
    presses = []
    for speaker, text in exchange:
        if speaker == "board":
            presses += conversation.hear(f"{text}\n".encode())
        else:
            assert conversation.speak(next(states), 0.0) == f"{text}\n".encode()
    assert presses == [Button.PASS]
    assert not conversation.is_waiting


def test_with_more_seats_than_the_board_has_it_shows_the_seat_to_move_beside_its_score():
    conversation = Conversation(pixels=16, muted=False)
    conversation.hear(Line("H", (1,)).encode())
    (line,) = LineReader().read(conversation.speak(DisplayState(scores=tuple(range(100, 112)), turn=11), 0))
    assert (line.numbers[4], line.numbers[10:]) == (2, (11, 110))

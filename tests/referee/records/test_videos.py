from pathlib import Path

from referee.records.videos import Clip


def test_a_clip_ends_on_the_millisecond_at_which_the_next_can_start():
    assert Clip(1, Path("clip.mp4"), is_ours=True, start=0.492, seconds=8.067, bytes=1).end == 8.559

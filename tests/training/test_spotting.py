import pytest

torch = pytest.importorskip("torch", reason="needs training/requirements.txt")

from training.spotting import losses  # noqa: E402


def count_loss(dots_at_peak, hidden_dots):
    """Of a net with one peak, on a half that has three dots."""
    heat, found = torch.zeros(1, 32, 32), torch.full((1, 32, 32), -9.0)
    heat[0, [8, 8, 24], [8, 10, 24]] = 1
    found[0, 8, 9] = 2
    dots = 20 * torch.eye(3)[dots_at_peak].view(1, 3, 1, 1).expand(1, 3, 32, 32)
    return losses((found, dots, 20 * torch.eye(3)[None, hidden_dots]), heat)["count"].item()


def test_a_count_is_right_when_the_peaks_dots_and_the_hidden_ones_add_up():
    assert count_loss(2, 1) == pytest.approx(0, abs=0.01)
    assert min(count_loss(1, 1), count_loss(2, 2)) > 3

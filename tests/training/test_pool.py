import pytest

torch = pytest.importorskip("torch", reason="needs training/requirements.txt")

from training.pool import Pool  # noqa: E402


def pool_of(*batches, room):
    pool = Pool([torch.zeros(1, dtype=torch.uint8)], room, torch.device("cpu"))
    for batch in batches:
        pool.add([torch.tensor(batch, dtype=torch.uint8)])
    torch.manual_seed(0)
    return pool


@pytest.mark.parametrize(("room", "kept"), [(9, {1, 2, 3, 4, 5}), (4, {2, 3, 4, 5})])
def test_only_the_latest_samples_are_drawn(room, kept):
    _, (drawn,) = pool_of([1, 2, 3], [4, 5], room=room).draw(200)
    assert set(drawn.tolist()) == kept


def test_a_doubted_sample_is_drawn_most_until_it_has_been_drawn_often():
    pool = pool_of([0, 1], room=2)
    pool.note(torch.tensor([0, 1]), torch.tensor([0, 0.5]))
    assert 0.85 < pool.draw(2000)[1][0].float().mean() < 0.95
    for _ in range(200):
        pool.note(torch.tensor([1]), torch.tensor([0.5]))
    assert pool.draw(2000)[1][0].float().mean() < 0.5

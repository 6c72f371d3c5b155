"""Keeps one job's memory and threads out of another's figures."""

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import TypeVar

_Result = TypeVar("_Result")


def in_a_new_process(job: Callable[..., _Result], *arguments: object) -> _Result:
    """Its peak of memory starts from that of its parent."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(job, *arguments).result()

"""One of the server's long jobs, in a process that gives way to the live tables.

The order comes as one line of JSON. Progress and then the outcome go back as lines of JSON. When standard
input closes, the job is cancelled or the server has gone, and all that it made is taken away again.
"""

import json
import os
import shutil
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from referee.messages import Message, refusal, sentence_of
from referee.records.archive import Archive
from referee.values import InputError

NICENESS = 15

Order = dict[str, Any]
Outcome = dict[str, Any]


class _CancelledError(Exception):
    pass


class _Reporter:
    def __init__(self, orders: IO[bytes], replies: IO[str]) -> None:
        self._replies, self._cancelled = replies, threading.Event()
        self._said: tuple[str, float] | None = None
        threading.Thread(target=self._watch, args=(orders,), daemon=True).start()

    def stage(self, name: str, first: float = 0.0, share: float = 1.0) -> Callable[[float], None]:
        def report(done: float) -> None:
            if self._cancelled.is_set():
                raise _CancelledError
            if (progress := (name, round(first + share * done, 2))) != self._said:
                self._said = progress
                self.say({"stage": name, "progress": progress[1]})

        return report

    def say(self, reply: Outcome) -> None:
        with suppress(OSError):
            print(json.dumps(reply), file=self._replies, flush=True)

    def _watch(self, orders: IO[bytes]) -> None:
        orders.read()
        self._cancelled.set()


def _referee(archive: Archive, order: Order, reporter: _Reporter) -> Outcome:
    from dominoref.cli.commentary import commentary
    from dominoref.video.copying import copy_films
    from dominoref.video.film_index import FilmIndex
    from referee.live import Table
    from referee.variants import make_variant
    from vision.tracker import Pictures, open_recording

    film, report = Path(order["file"]), reporter.stage("refereeing")
    variant = make_variant(order["variant"], order["options"] | {"draws": "untold"})
    footage = open_recording(film, variant.tile_set, report)
    table = Table(archive)
    index = FilmIndex(table, film)
    try:
        with table, index:
            table.start(variant, order["players"] or None)
            events = [each for _, said in commentary(table, footage, Pictures(footage)) for each in said]
        if table.problem:
            raise InputError(table.problem)
        if not any(each["event"] == "play" for each in events):
            raise refusal("no-tile-in-film")
        warnings = [_sentence(problem, order) for problem in footage.problems]
        for number, game in enumerate(index.games):
            try:
                share = 1 / len(index.games)
                copy_films(archive.videos, game, reporter.stage("copying", number * share, share))
            except InputError as error:
                warnings.append(Message("film.not-kept", {"cause": sentence_of(error)}))
                for upload in archive.videos.clips(game):
                    archive.videos.discard(upload)
    except BaseException:
        for game in index.games:
            with suppress(InputError):
                archive.delete(game)
        raise
    return {"games": index.games, "warnings": [each.to_json() for each in warnings]}


def _copy(archive: Archive, order: Order, reporter: _Reporter) -> Outcome:
    from dominoref.video.copying import copy_films

    copy_films(archive.videos, order["game"], reporter.stage("copying"))
    return {}


def _film(archive: Archive, order: Order, reporter: _Reporter) -> Outcome:
    from dominoref.video.film import write_film

    style = {key: order[key] for key in ("highlights", "language")}
    write_film(archive, order["game"], Path(order["file"]), on_progress=reporter.stage("filming"), **style)
    return {}


def _sentence(error: InputError, order: Order) -> Message:
    """An upload is called by the name that its sender knows."""
    if error.sentence or "name" not in order:
        return sentence_of(error)
    return Message.literal(str(error).replace(order["file"], order["name"]))


def main() -> None:
    if sys.platform != "win32":  # There the server starts the process at a low priority.
        os.nice(NICENESS)
    # Libraries print to standard output, and on Windows ask about standard input as they load.
    orders, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    order = json.loads(orders.readline())
    reporter = _Reporter(orders, replies)
    work = {"referee": _referee, "copy": _copy, "film": _film}[order["kind"]]
    try:
        with Archive(order["data"]) as archive:
            reporter.say({"done": True} | work(archive, order, reporter))
    except InputError as error:
        reporter.say({"failure": _sentence(error, order).to_json()})
    except _CancelledError:
        shutil.rmtree(Path(order["file"]).parent, ignore_errors=True)
    os._exit(0)  # The thread that waits for the server would hold up an ordinary exit.


if __name__ == "__main__":
    main()

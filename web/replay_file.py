"""A game as one HTML file that replays with no server, made of the replay page's own code."""

import json
import re
from base64 import b64encode
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from functools import cache
from hashlib import sha256
from html import escape
from urllib.parse import urljoin

from referee.messages import Message, say
from referee.records.hindsight import Hindsight
from referee.records.history import Replay
from web import STATIC
from web.texts import TEXTS_PATH, texts_module

_ENTRY = "/static/history/replay/offline.js"
_MODULE_PATH = re.compile(r'(?<=")\.{0,2}/[^"\n]+\.js(?=";$)', re.MULTILINE)
_STYLESHEET = re.compile(r'<link rel="stylesheet" href="/static/([^"]+)">')

_PAGE = """\
<!doctype html>
<html lang="{language}" data-language="{language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · dominoref</title>
<link rel="icon" href="{icon}">
<style>{style}</style>
</head>
<body>
<div id="app"><p class="empty">{no_browser}</p></div>
<script type="application/json" id="game">{game}</script>
<script type="importmap" nonce="{nonce}">{imports}</script>
<script type="module" nonce="{nonce}">import "{entry}";</script>
</body>
</html>
"""


def replay_file(
    replay: Replay, pictures: Mapping[int, bytes], language: str = "en", rounds: Iterable[Hindsight] = ()
) -> str:
    """`pictures` are JPEGs by the ids in the replay, whose sentences should be in `language`."""
    shown = {step.picture for step in replay.steps}
    photos = {number: _data_url("image/jpeg", jpeg) for number, jpeg in pictures.items() if number in shown}
    hands = {each.round: asdict(each) for each in rounds}
    game = json.dumps({"replay": asdict(replay), "pictures": photos, "rounds": hands}, separators=(",", ":"))
    # Modules inherit the nonce. It hangs on the whole game, so no text in the game can hold it.
    nonce, style = sha256(game.encode()).hexdigest(), _style()
    modules = {
        _bare(path): _data_url("text/javascript", code.encode()) for path, code in _modules(language).items()
    }
    return _PAGE.format(
        language=escape(language),
        policy=(
            f"default-src 'none'; base-uri 'none'; img-src data:; "
            f"script-src 'nonce-{nonce}'; style-src {_fingerprint(style)}"
        ),
        title=escape(replay.setup.title),
        icon=_data_url("image/svg+xml", (STATIC / "icon.svg").read_bytes()),
        style=style,
        # With no "<" in it, nobody's name can end the element.
        game=game.replace("<", "\\u003c"),
        no_browser=escape(say(Message("replay.no-browser"), language)),
        nonce=nonce,
        imports=json.dumps({"imports": modules}),
        entry=_bare(_ENTRY),
    )


@cache
def _modules(language: str) -> dict[str, str]:
    """Each module that the page needs, by path. An inline one has no folder, so imports get bare names."""
    modules = {TEXTS_PATH: texts_module(("en", language))}

    def add(path: str) -> str:
        if path not in modules:
            modules[path] = source = (STATIC / path.removeprefix("/static/")).read_text("utf-8")
            modules[path] = _MODULE_PATH.sub(lambda imported: add(urljoin(path, imported[0])), source)
        return _bare(path)

    add(_ENTRY)
    return modules


def _bare(path: str) -> str:
    return path.removeprefix("/")


@cache
def _style() -> str:
    """The replay page's styles, less the one that loads a font: the system's font stands in."""
    page = (STATIC / "history" / "replay.html").read_text("utf-8")
    sheets = [(STATIC / name).read_text("utf-8") for name in _STYLESHEET.findall(page)]
    return "\n".join(sheet for sheet in sheets if "@font-face" not in sheet)


def _data_url(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode('ascii')}"


def _fingerprint(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode('ascii')}'"

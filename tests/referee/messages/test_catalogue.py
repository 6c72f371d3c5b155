import ast
import json
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest

from referee.messages import LANGUAGES, Message, catalogue, language_named, say
from referee.messages.catalogue import FOLDER, read_topic
from referee.rules import Reason
from referee.values import InputError

ROOT = Path(__file__).parents[3]
TOPICS = sorted({"/".join(path.relative_to(FOLDER).parts[1:]) for path in FOLDER.rglob("*.toml")})


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


@pytest.mark.parametrize("topic", TOPICS)
@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_sentence_is_translated_with_the_same_values(topic, language):
    english, translated = (read_topic(FOLDER / each / topic) for each in ("en", language))
    assert {code: placeholders(text) for code, text in translated.items()} == {
        code: placeholders(text) for code, text in english.items()
    }
    assert all(text.strip() for text in translated.values())


def test_no_code_is_in_two_topics():
    codes = Counter(code for topic in TOPICS for code in read_topic(FOLDER / "en" / topic))
    assert [code for code, topics in codes.items() if topics > 1] == []


def test_every_code_that_the_source_spells_out_has_a_sentence():
    def spelled(node):
        if isinstance(node, ast.IfExp):
            return spelled(node.body) + spelled(node.orelse)
        return [node.value] if isinstance(node, ast.Constant) else []

    sources = [path for top in ("referee", "dominoref", "web") for path in (ROOT / top).rglob("*.py")]
    used = {
        code
        for text in (path.read_text(encoding="utf-8") for path in sources)
        if "Message(" in text
        for call in ast.walk(ast.parse(text))
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Message" and call.args
        for code in spelled(call.args[0])
    }
    assert "ruling.play" in used
    assert used - set(catalogue("en")) == set()


@pytest.mark.parametrize("reason", Reason)
def test_every_foul_has_a_sentence_and_is_in_the_manual(reason):
    assert f"foul.{reason}.plain" in catalogue("en")
    assert f"| `{reason}` |" in (ROOT / "docs" / "fouls.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("message", "language", "sentence"),
    [
        (Message("score.marks", {"marks": 1}), "en", "1 mark"),
        (Message("score.points", {"points": 0}), "en", "0 points"),
        (Message("score.points", {"points": 0}), "fr", "0 point"),
        (Message("score.points", {"points": 1_000_000}), "fr", "1000000 points"),
        (Message("count.sum", {"terms": [2, 4, 10], "count": 16}), "es", "2 + 4 + 10 = 16"),
        (
            Message("game.won", {"players": ["Ana", Message("seat", {"number": 3})]}),
            "es",
            "¡Ana y Jugador 3 ganan la partida!",
        ),
        (Message("ruling.pass", {"player": "{tile} <b>"}), "en", "{tile} <b> passes."),
        (Message("from.another.release"), "fr", "from.another.release"),
    ],
)
def test_saying_and_storing(message, language, sentence):
    assert say(message, language) == sentence
    assert Message.from_json(json.loads(json.dumps(message.to_json()))) == message


def test_languages_are_named_loosely_but_must_exist():
    assert [language_named(name) for name in ("ES", "fr-CA", "en_GB")] == ["es", "fr", "en"]
    with pytest.raises(InputError, match="language 'klingon'"):
        language_named("klingon")

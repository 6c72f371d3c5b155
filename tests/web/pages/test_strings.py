"""The pages take their words from the catalogue."""

import re

from referee.messages.catalogue import PAGES_FOLDER, catalogue
from web import STATIC

SCRIPTS = sorted(STATIC.rglob("*.js"))


def test_every_code_that_a_script_names_has_a_text():
    named = {code for path in SCRIPTS for code in re.findall(r'\bt\("([\w.-]+)"', path.read_text("utf-8"))}
    assert len(named) > 100
    assert {f"page.{code}" for code in named} - set(catalogue("en", PAGES_FOLDER)) == set()


def test_the_pages_texts_use_only_what_the_pages_can_fill_in():
    assert [
        text for text in catalogue("en", PAGES_FOLDER).values() if re.search(r"\{\w+:[^|}]*\}", text)
    ] == []


def test_no_script_turns_text_into_markup():
    sinks = re.compile(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write|\beval\(")
    assert [path.name for path in SCRIPTS if sinks.search(path.read_text("utf-8"))] == []

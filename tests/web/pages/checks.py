"""What must hold on every page and in every dialog."""

import re

from tests.web.accessibility import serious_faults

MARKUP = "<b>Zoë</b>"
PHONE = {"width": 360, "height": 740}
UNTRANSLATED = re.compile(r"\b[a-z]+\.[a-z-]{3,}\b|\{\w+\}|undefined|\bnull\b|NaN")


def check(page):
    assert page.locator("b").count() == 0
    assert UNTRANSLATED.findall(page.locator("body").inner_text()) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert serious_faults(page) == []

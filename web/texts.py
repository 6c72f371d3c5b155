"""The pages' part of the catalogue, as the module that `i18n.js` imports."""

import json
from functools import cache

from referee.messages.catalogue import PAGES_FOLDER, catalogue, locale_of

TEXTS_PATH = "/texts.js"


@cache
def texts_module(languages: tuple[str, ...]) -> str:
    by_language = {
        language: {
            "name": catalogue(language).get("language.name", language),
            "locale": locale_of(language),
            "texts": catalogue(language, PAGES_FOLDER),
        }
        for language in languages
    }
    return f"export default {json.dumps(by_language, ensure_ascii=False, separators=(',', ':'))};\n"

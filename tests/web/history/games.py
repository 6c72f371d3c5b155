"""Stored games for the history's tests."""

MARKUP_NAMES = ("<b>Zoë</b>", "</script><img src=x>")


def record(players="Ana, Ben", day="2024.03.01", variant="all-fives"):
    """Seat 1 wins with its lead in all-fives."""
    target = '[Target "10"]\n' if variant == "all-fives" else ""
    return f'[Variant "{variant}"]\n[Players "{players}"]\n[Date "{day}"]\n{target}\n1 5-5\n'


def store(server, *records):
    return [server.club.archive.import_record(text, again=True).id for text in records]

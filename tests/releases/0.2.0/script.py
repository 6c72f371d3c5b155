"""A script written against the library of release 0.2.0. It takes the path of a record."""

import sys
import tempfile

import cv2
import numpy as np

import dominoref

game = dominoref.new_game("mexican-train", ["Ana", "Ben"])
game = game.play(1, "12-12").game
for tile in ("12-3", "12-5", "5-5", "9-1"):
    seat = game.turn
    game, ruling, outcomes = game.play(seat, tile, train=dominoref.MEXICAN if tile == "12-5" else seat)
    print(ruling.seat, ruling.tile, ruling.legal, ruling.reason)
print(sorted((end.value, str(end.train), end.open) for end in game.layout.open_ends))
print([end.value for end in game.ends_for(1)], [end.value for end in game.due_ends()])

record = dominoref.load_record(sys.argv[1])
with tempfile.TemporaryDirectory() as folder, dominoref.StoredGames(folder) as games:
    added = games.add(record)
    print(added.variant, added.scores, added.winners, added.state, added.rounds, added.moves)
    print([each.id == added.id for each in games.find(variant="all-fives")])
    print(games.record("last").actions == record.actions, len(games.replay(added.id, "fr").steps))
    print(games.export("last", "csv").splitlines()[1].split(",")[:3])

image = np.full((300, 400, 3), (70, 110, 60), np.uint8)
cv2.rectangle(image, (100, 100), (300, 200), (235, 240, 245), -1)
cv2.line(image, (200, 110), (200, 190), (30, 30, 30), 4)
for pip in [(150, 150), (225, 125), (250, 150), (275, 175)]:
    cv2.circle(image, pip, 10, (30, 30, 30), -1)
for seen in dominoref.read_tiles(image, "double-six"):
    halves = [(half.value, round(half.centre[0], -1)) for half in seen.halves]
    print(seen.tile, seen.lying, seen.confidence > 0.5, halves)

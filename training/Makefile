# Each step goes on from its checkpoint in work/, so empty that folder between one target and the other.
RUN := cd .. && OMP_NUM_THREADS=1 .venv/bin/python -m

# From nothing.
models:
	$(RUN) training.render 0 245
	$(RUN) training.train finder 19000
	$(RUN) training.train tiles 11000
	$(RUN) training.mine 0 81
	$(RUN) training.train tiles 27000
	$(RUN) training.train spots 14000
	$(RUN) training.train numerals 8000
	cp work/*.onnx exact/
	$(RUN) training.quantise

# From the nets in exact/, on fresh scenes of every theme and on what fools them.
refined:
	$(RUN) training.render 410 491
	$(RUN) training.mine 410 491
	$(RUN) training.train finder 6500 --refine
	$(RUN) training.train tiles 8000 --refine
	$(RUN) training.train spots 7000 --refine
	$(RUN) training.train numerals 6000 --refine
	$(RUN) training.average
	$(RUN) training.quantise

# The large nets, from nothing, on scenes that are harsh enough to need them.
large:
	$(RUN) training.render 800 849 --harshness 2.5 --themes NUMERALS NUMBERS
	$(RUN) training.render 850 905 --harshness 2 --themes DOTS DOTS DOTS DOTS DOTS LARGE DIMPLES ANY
	$(RUN) training.train numerals-large 16000
	$(RUN) training.train spots-large 20000
	cp work/*-large.onnx exact/
	$(RUN) training.quantise spots-large numerals-large

# The large spotter, from its master, on the halves that it doubts.
doubts:
	$(RUN) training.doubts 1300 1404
	$(RUN) training.train spots-large 7500 --seed 23 --refine
	cp work/spots-large.onnx exact/
	$(RUN) training.quantise spots-large

# The tile net for dot cards, from a copy of the other one's master.
DOTS_THEMES := DOT_JOINS DOTS DOT_JOINS DOT_JOINS DOTS DOT_JOINS DOTS DOT_JOINS DOT_JOINS DOTS CLUTTER ANY
dots:
	cp exact/tiles.onnx exact/tiles-dots.onnx
	$(RUN) training.render 1608 1658 --harshness 1.3 --themes $(DOTS_THEMES)
	$(RUN) training.mine 1608 1658
	$(RUN) training.train tiles-dots 7000 --seed 31 --refine
	cp work/tiles-dots.onnx exact/
	$(RUN) training.quantise tiles-dots

# The tracker's net, from nothing. It is small enough to ship as it is.
arms:
	$(RUN) training.reaches 0 38
	$(RUN) training.train arms 22000
	cp work/arms.onnx ../vision/models/

.PHONY: models refined large doubts dots arms

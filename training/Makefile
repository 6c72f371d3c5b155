# Each step goes on from its checkpoint in work/, so empty that folder between one target and the other.
RUN := cd .. && OMP_NUM_THREADS=1 .venv/bin/python -m

# The four small nets, from nothing.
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

# On a graphics card, on scenes that the other cores render meanwhile.
MINUTES := 15
REFINED := finder tiles numerals-large
FROM_NOTHING := spots-large tiles-dots
streamed:
	$(RUN) training.feed $(MINUTES) --seed 101 & \
	$(foreach net,$(REFINED),($(RUN) training.stream $(net) $(MINUTES) --seed 101 --refine) &) \
	$(foreach net,$(FROM_NOTHING),($(RUN) training.stream $(net) $(MINUTES) --seed 101) &) wait
	cp $(foreach net,$(REFINED) $(FROM_NOTHING),work/$(net).onnx) exact/
	$(RUN) training.render 5001 5003 --harshness 1.5 --themes DOTS NUMERALS ANY
	$(RUN) training.quantise $(REFINED) $(FROM_NOTHING)

# The tracker's net, from nothing. It is small enough to ship as it is.
arms:
	$(RUN) training.reaches 0 38
	$(RUN) training.train arms 22000
	cp work/arms.onnx ../vision/models/

.PHONY: models refined streamed arms

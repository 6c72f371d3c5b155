# Each step goes on from its checkpoint in work/, so empty that folder between one target and the other.
RUN := cd .. && OMP_NUM_THREADS=1 .venv/bin/python -m

# From nothing.
models:
	$(RUN) training.render 0 279
	$(RUN) training.train finder 19000
	$(RUN) training.train tiles 11000
	$(RUN) training.mine 40 94
	$(RUN) training.train tiles 27000
	$(RUN) training.train spots 14000
	$(RUN) training.train numerals 8000
	$(MAKE) shipped

# From the nets in exact/, on fresh scenes of every theme and on what fools them.
refined:
	$(RUN) training.render 200 279
	$(RUN) training.train finder 4500 --refine
	$(RUN) training.train numerals 6000 --refine
	$(RUN) training.mine 200 217
	$(RUN) training.mine 272 279
	$(RUN) training.train tiles 9000 --refine
	$(MAKE) shipped

shipped:
	cp work/*.onnx exact/
	$(RUN) training.quantise

.PHONY: models refined shipped

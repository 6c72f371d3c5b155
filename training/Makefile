# Each step goes on from its checkpoint in work/, so empty that folder between one target and the other.
RUN := cd .. && OMP_NUM_THREADS=1 .venv/bin/python -m

# From nothing.
models:
	$(RUN) training.render 0 223
	$(RUN) training.train finder 19000
	$(RUN) training.train tiles 11000
	$(RUN) training.mine 40 94
	$(RUN) training.train tiles 27000
	$(RUN) training.train spots 14000
	$(RUN) training.train numerals 8000
	$(MAKE) shipped

# From the nets in exact/, on fresh scenes of every theme and on what fools them.
refined:
	$(RUN) training.render 200 223
	for shard in 205 207 209 223; do ($(RUN) training.mine $$shard $$shard) || exit; done
	$(RUN) training.train numerals 1000 --refine
	$(RUN) training.train tiles 2500 --refine --frozen 3
	$(MAKE) shipped

shipped:
	cp work/*.onnx exact/
	$(RUN) training.quantise

.PHONY: models refined shipped

# Each step goes on from its checkpoint in work/, so empty that folder between one target and the other.
RUN := cd .. && OMP_NUM_THREADS=1 .venv/bin/python -m

# From nothing.
models:
	$(RUN) training.render 0 94
	$(RUN) training.train finder 19000
	$(RUN) training.train tiles 11000
	$(RUN) training.mine 40 94
	$(RUN) training.train tiles 27000
	$(RUN) training.train spots 14000
	$(RUN) training.train numerals 8000
	cp work/*.onnx ../vision/models/

# From the nets in vision/models, on fresh scenes and on what fools them.
refined:
	$(RUN) training.render 100 179
	$(RUN) training.mine 100 114
	$(RUN) training.mine 130 149
	$(RUN) training.mine 162 179
	$(RUN) training.train numerals 3500 --refine
	$(RUN) training.train spots 7500 --refine
	$(RUN) training.train tiles 5700 --refine
	$(RUN) training.train finder 5000 --refine
	cp work/*.onnx ../vision/models/

.PHONY: models refined

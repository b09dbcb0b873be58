# Short for `python3 tasks.py TASK`, which has the tasks and does their set-up.
PYTHON ?= python3
TASKS := report reports test lint golden benchmarks

.PHONY: $(TASKS)
$(TASKS):
	@$(PYTHON) tasks.py $@

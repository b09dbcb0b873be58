import os

# Tests check that bots learn, not how strong they get: that is for the benchmarks.
os.environ.setdefault("TCGKIT_EFFORT", "0.1")

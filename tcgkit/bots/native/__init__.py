"""What Numba functions are made of: raw memory, vectors, calls by address, and their cache."""

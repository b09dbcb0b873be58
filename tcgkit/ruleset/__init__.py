"""A designer's files, read into a checked and frozen model."""

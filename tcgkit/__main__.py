"""`python -m tcgkit`."""

from tcgkit.cli import main

main()

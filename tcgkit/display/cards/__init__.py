"""Cards as cards. One layout gives marks, which become SVG for a browser, a PDF, or sheets of pictures."""

from tcgkit.display.cards.faces import Faces

__all__ = ["Faces"]

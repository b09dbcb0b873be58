"""Results in a notebook, in a form that survives GitHub and an untrusted JupyterLab.

Both drop styles, scripts, frames and pictures from HTML. So text and tables are bare HTML, and each chart is
an output of its own.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from matplotlib.figure import Figure

from tcgkit.display.style import bundle

# MathJax must leave a designer's dollar signs as they are.
_NO_MATHS = '<div class="tex2jax_ignore mathjax_ignore">{}</div>'


class Displayed(ABC):
    """A result that shows itself in a notebook."""

    __slots__ = ()

    @abstractmethod
    def _outputs(self) -> Iterator[str | Figure]:
        """Bare HTML and charts, in order."""

    def _ipython_display_(self) -> None:
        from IPython.display import publish_display_data  # Only IPython calls this.

        text = repr(self)
        for each in self._outputs():
            if isinstance(each, Figure):
                publish_display_data(*bundle(each))  # type: ignore[no-untyped-call]
            else:
                publish_display_data({"text/html": _NO_MATHS.format(each), "text/plain": text})  # type: ignore[no-untyped-call]
                text = ""

    def _repr_html_(self) -> str:
        """For front ends that take one piece of HTML."""
        return _NO_MATHS.format("".join(each for each in self._outputs() if isinstance(each, str)))

"""What a result puts in a notebook must survive viewers that drop styles, scripts and embedded pictures."""

import base64

import pandas as pd
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from tcgkit.display import charts, pages
from tcgkit.display.notebooks import Displayed


class Shown(Displayed):
    def _outputs(self):
        frame = pd.DataFrame({"card": ["<b>$5"], "x": [0.5], "x_low": [0.4], "x_high": [0.6]})
        yield pages.table(frame, {"x": pages.percent}, bare=True)
        yield charts.bars(["one", "two"], [1, 2], "")


def test_tables_are_bare_and_charts_are_images_of_their_own():
    shell = InteractiveShell.instance()
    try:
        with capture_output() as captured:
            shell.display_formatter.format(Shown())
    finally:
        InteractiveShell.clear_instance()
    table, chart = (each.data for each in captured.outputs)
    assert "&lt;b&gt;$5" in table["text/html"] and "50.0%<br><small>40.0 to 60.0%" in table["text/html"]
    assert "<button" not in table["text/html"] and "mathjax_ignore" in table["text/html"]
    assert base64.b64decode(chart["image/png"]).startswith(b"\x89PNG") and "image/svg+xml" not in chart

"""A card's effect, cut into its keywords, abilities and statements."""

import re
import textwrap

from tcgkit.ruleset.model import Code

STRAIGHT_QUOTES = str.maketrans("‘’‚‛“”„‟", "''''\"\"\"\"")

_TOKEN = re.compile(
    r"""  "(?:\\.|[^"\\\n])*"  |  '(?:\\.|[^'\\\n])*'  |  \#[^\n]*  |  [\w ]+  |  .  """, re.X | re.S
)
_NUMBER = re.compile(r"""  "[^"\n]*"  |  '[^'\n]*'  |  \#.*  |  \b(?P<number>\d+)\b  """, re.X)
_STARTS_AT_MARGIN = re.compile(r"[^\s#]")


def split(code: Code) -> list[Code]:
    """The pieces of an effect, each with its own place and without comments.

    A piece ends at a `;` or before a line at the margin, unless inside brackets or quotes. Indented lines
    stay with the piece above as they are, their own semicolons included.
    """
    text = code.text.translate(STRAIGHT_QUOTES).replace("\r\n", "\n").replace("\r", "\n")
    text = textwrap.dedent(text.replace("\u00a0", " "))
    pieces: list[Code] = []
    tokens: list[str] = []
    line = first_line = depth = 0
    indented = False

    def close() -> None:
        whole = "".join(tokens)
        if whole.strip():
            skipped = whole[: len(whole) - len(whole.lstrip())].count("\n")
            pieces.append(Code(whole.strip(), code.place.below(first_line + skipped)))
        tokens.clear()

    for match in _TOKEN.finditer(text):
        token = match.group()
        if token.startswith("#"):
            continue
        if token in ("(", "[", "{"):
            depth += 1
        elif token in (")", "]", "}"):
            depth = max(0, depth - 1)
        ends = token == ";" and not depth and not indented
        if token == "\n":
            line += 1
            if not depth:
                ends = bool(_STARTS_AT_MARGIN.match(text, match.end()))
                indented = not ends
        if ends:
            close()
            first_line = line
        else:
            tokens.append(token)
    close()
    return pieces


def numbers(text: str) -> list[tuple[int, int]]:
    """Where each number of an effect starts and ends. Those in quotes and comments are only words."""
    return [match.span() for match in _NUMBER.finditer(text.translate(STRAIGHT_QUOTES)) if match["number"]]

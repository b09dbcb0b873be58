"""The generic runtime, written as kernel code.

Only `cells` is ever imported. The other modules are linked, as text, with the code generated for a ruleset:
`layout.pyi` declares the constants and `generated.pyi` the functions that the compiler supplies.
"""

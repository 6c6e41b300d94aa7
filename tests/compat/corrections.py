"""The kinds of result that the release got wrong, and that may therefore differ from it.

Each is a function of the case and both outcomes, and its docstring is the reason.
"""

CORRECTIONS = []

"""The corrections to how rows are read and written. corrections.py says what these are."""


def quotes_a_lone_empty_cell(case, old, new):
    """A CSV record of one empty cell was a blank line, which readers drop."""
    quoted = "".join('""\n' if line == "\n" else line for line in old.stdout.splitlines(True))
    return "csv" in case.words and new == old._replace(stdout=quoted)


CORRECTIONS_OF_ROWS = [quotes_a_lone_empty_cell]

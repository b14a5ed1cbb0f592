"""A plain table for the terminal."""

from collections.abc import Container, Sequence


def columns(rows: Sequence[Sequence[str]], left: Container[int] = (0,)) -> str:
    """Cells are aligned to the right, except in the columns that `left` numbers."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if number in left else cell.rjust(width)
            for number, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    )

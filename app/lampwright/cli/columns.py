"""A plain table for the terminal."""

from collections.abc import Container, Sequence


def columns(rows: Sequence[Sequence[str]], left: Container[int] = (0,)) -> str:
    """Cells are aligned to the right, except in the columns that `left` numbers."""
    from rich.console import Console  # Slow to import, and `--help` loads every command.
    from rich.table import Column, Table
    from rich.text import Text

    justified = [Column(justify="left" if n in left else "right") for n in range(len(rows[0]))]
    table = Table(*justified, box=None, pad_edge=False, show_header=False)
    for row in rows:
        table.add_row(*map(Text, row))  # As `Text`, a name with brackets is not read as markup.
    # So wide that no row is folded, since scripts read these lines too.
    lines = Console(width=10_000).render_lines(table, pad=False)
    return "\n".join("".join(part.text for part in line).rstrip() for line in lines)

"""Files that appear whole or not at all: each is written aside, and then moved into place."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from lampwright.files.sinks import cannot_write


@contextmanager
def draft_of(target: Path, within: Path | None = None) -> Iterator[Path]:
    """A path to write to. If the block ends well and leaves a file there, it replaces `target`.

    It is in a hidden folder, beside the target or `within` another on the same disk. Removing
    that folder also removes SQLite's side files.
    """
    try:
        with TemporaryDirectory(prefix=".lampwright-", dir=within or target.parent) as folder:
            draft = Path(folder, target.name)
            yield draft
            if draft.exists():
                draft.replace(target)
    except OSError as error:
        raise cannot_write(target, error) from error

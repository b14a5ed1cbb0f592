"""For bank/admin/transfer.py, until it imports these from the package."""

from lampwright.batch import Candidates, as_is, distinct

__all__ = ["Candidates", "as_is", "distinct"]

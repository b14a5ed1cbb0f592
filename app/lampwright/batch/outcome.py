"""What a task returned or raised, in a form that can be sent to another process."""

import traceback
from collections.abc import Callable
from typing import Generic

from lampwright.batch.workers import Result


class Outcome(Generic[Result]):
    def __init__(self, task: Callable[[], Result]) -> None:
        """Runs the task."""
        self._error: Exception | None = None
        try:
            self._value = task()
        except Exception as error:
            self._error = error
            self._traceback = traceback.format_exc()  # Pickling an error drops its own.

    def result(self) -> Result:
        if self._error:
            raise self._error from RuntimeError(f"in another process:\n{self._traceback}")
        return self._value

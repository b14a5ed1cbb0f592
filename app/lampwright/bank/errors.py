"""What the bank refuses, by kind, so that the API can give each its status."""

from lampwright_solver.values import PuzzleError


class BankError(PuzzleError):
    """The database cannot be used as a bank."""


class Unavailable(BankError):
    """The database is down, locked or full. Trying again later may work."""

    def __init__(self, message: str, public: str | None = None) -> None:
        super().__init__(message)
        self.public = public or message
        """The cause, without paths or hosts."""


class NoDaily(PuzzleError):
    """A date that has no daily, or not yet."""


class NoSeries(NoDaily):
    """A name that no series has."""


class Gap(NoDaily):
    """A day of the plan for which no puzzle could be made."""


class AttemptReused(PuzzleError):
    """An attempt's name that was given to a different solve."""


class Conflict(PuzzleError):
    """A change that the bank as it stands does not allow, such as one to an opened day."""


class Stale(Conflict):
    """An edit that was based on a version which somebody has changed since."""

    def __init__(self, message: str, yours: bool = False) -> None:
        super().__init__(message)
        self.yours = yours
        """Whether the same key made the latest change, as when a reply was lost."""


class Backdated(Conflict):
    """A first day so long ago that it may be mistyped."""


class NoPlayer(PuzzleError):
    """A token that no player holds."""

    def __init__(self, message: str = "the token is wrong, replaced or a deleted player's") -> None:
        super().__init__(message)


class NoGroup(PuzzleError):
    """A group that does not exist, or that the player is not in."""


class NotOwner(PuzzleError):
    """A change to a group that only its owner may make."""

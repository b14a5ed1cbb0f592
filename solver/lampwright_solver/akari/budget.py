"""A bound on a search that counts work, not seconds, so that it ends alike on every machine."""


class OutOfWork(Exception):
    pass


class Budget:
    def __init__(self, work: float, work_per_pass: int) -> None:
        self.left, self._work_per_pass = work, work_per_pass

    def spend(self, passes: float = 1) -> None:
        """Pay for this many passes over the board."""
        self.left -= passes * self._work_per_pass
        if self.left < 0:
            raise OutOfWork

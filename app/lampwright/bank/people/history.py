from lampwright.bank.people.owning import History

__all__ = ["History"]

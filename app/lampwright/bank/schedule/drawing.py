from lampwright.bank.schedule.slots import note_failure

__all__ = ["note_failure"]

from lampwright.bank.schedule.plans import NAME_PATTERN, checked_name, read_definition

__all__ = ["NAME_PATTERN", "checked_name", "read_definition"]

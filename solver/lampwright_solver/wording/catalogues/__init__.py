"""One catalogue a language, named by its code. docs/languages.md says how to write one."""

Sentences = dict[str, str | tuple[str, ...]]
"""A tuple holds the plural forms, from which the catalogue's `plural(count)` chooses."""

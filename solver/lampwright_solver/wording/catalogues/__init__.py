"""One catalogue a language, named by its code. docs/languages.md says how to write one."""

Sentences = dict[str, str | tuple[str, ...]]
"""A tuple holds the plural forms that the language has, in Unicode's order from zero to other."""

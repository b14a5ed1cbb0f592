"""One catalogue a language, named by its code. docs/languages.md says how to write one."""

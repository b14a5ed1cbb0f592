"""The help and the manual keep up with the commands."""

import re
from pathlib import Path

import click
import pytest

from lampwright.cli import main

DOCS = Path(__file__).parents[2] / "docs"


def commands(group=main, path="lampwright"):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield pytest.param(f"{path} {name}", command, id=f"{path} {name}")
        if isinstance(command, click.Group):
            yield from commands(command, f"{path} {name}")


def manual_of(name):
    """The pages of shared flags, and the one to which the list of commands sends the reader."""
    listed = (DOCS / "commands.md").read_text()
    [page] = re.findall(rf"(?m)^\| \[`{name}`\]\(([^#)]*)", listed)
    pages = {"commands.md", "making.md", page} - {""}
    return "".join((DOCS / each).read_text() for each in pages)


@pytest.mark.parametrize(("path", "command"), list(commands()))
def test_each_command_has_an_example_and_the_manual_has_its_flags(path, command):
    assert path in command.get_help(click.Context(command)).partition("Example")[2]
    manual = manual_of(path.split()[1])
    options = [p for p in command.params if isinstance(p, click.Option) and not p.hidden]
    flags = [max(option.opts, key=len) for option in options]
    assert [name for name in (path.removeprefix("lampwright "), *flags) if name not in manual] == []


@pytest.mark.parametrize("name", [None, "bank", "series", "key"])
def test_a_list_of_commands_cuts_no_summary_short(name):
    group = main.get_command(click.Context(main), name) if name else main
    listed = group.get_help(click.Context(group, terminal_width=78)).partition("Commands:")[2]
    assert listed and "..." not in listed

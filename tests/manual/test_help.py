"""The help and the manual keep up with the commands."""

from pathlib import Path

import click
import pytest

from lampwright.cli import main

MANUAL = Path(__file__).parents[2] / "docs" / "commands.md"


def commands(group=main, path="lampwright"):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield pytest.param(f"{path} {name}", command, id=f"{path} {name}")
        if isinstance(command, click.Group):
            yield from commands(command, f"{path} {name}")


@pytest.mark.parametrize(("path", "command"), list(commands()))
def test_each_command_has_an_example_and_the_manual_has_its_flags(path, command):
    assert path in command.get_help(click.Context(command)).partition("Example")[2]
    manual = MANUAL.read_text()
    options = [p for p in command.params if isinstance(p, click.Option) and not p.hidden]
    flags = [max(option.opts, key=len) for option in options]
    assert [name for name in (path.removeprefix("lampwright "), *flags) if name not in manual] == []


@pytest.mark.parametrize("name", [None, "bank", "series", "key"])
def test_a_list_of_commands_cuts_no_summary_short(name):
    group = main.get_command(click.Context(main), name) if name else main
    listed = group.get_help(click.Context(group, terminal_width=78)).partition("Commands:")[2]
    assert listed and "..." not in listed

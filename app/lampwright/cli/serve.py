import click

from lampwright import server
from lampwright.settings import read_settings
from lampwright.system import available_cores

MOST_WORKERS_BY_DEFAULT = 8


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    envvar="PORT",
    show_envvar=True,
    metavar="PORT",
    help="0 takes any free port.",
)
@click.option(
    "--workers",
    type=click.IntRange(1, 256),
    metavar="N",
    help=f"Web processes.  [default: one for each core, up to {MOST_WORKERS_BY_DEFAULT}]",
)
@click.option("--no-generator", is_flag=True, help="Leave the stocking to `lampwright worker`.")
def serve(host: str, port: int, workers: int | None, no_generator: bool) -> None:
    """Run the API, the player and the background generator.

    The bank is first created, or upgraded to this release. Settings come from LAMPWRIGHT_*
    variables, such as LAMPWRIGHT_DATABASE_URL.

    \b
    Example:
      lampwright serve --host 0.0.0.0 --port 8080
    """
    workers = workers or min(available_cores(), MOST_WORKERS_BY_DEFAULT)
    server.serve(read_settings(), host, port, workers, generator=not no_generator)

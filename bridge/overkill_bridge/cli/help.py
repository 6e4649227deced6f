"""`overkill help`."""

import click

from overkill_bridge.cli import overkill


@click.command("help")
@click.argument("name", metavar="[COMMAND]", required=False)
def command(name: str | None) -> None:
    """List the commands, or one command's options."""
    overkill([name, "--help"] if name else ["--help"], prog_name="overkill")

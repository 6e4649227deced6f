"""The `overkill` command. Each subcommand is a module here, imported only when it is used."""

import atexit
import errno
import gc
import io
import sys
from importlib import import_module

import click

from overkill_bridge.cli.options import QUOTE_SPACES
from overkill_rules import __version__
from overkill_rules.refusal import Refusal

COMMANDS = ("serve", "demo", "pair", "install", "log", "backup", "loot", "odds", "damage", "export", "help")
OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""Documents, records and verdicts hold no cycles, so looking as often as Python does finds nothing."""

_SYSTEM_FAULTS: dict[int | None, str] = {
    # On Windows this is also a file that another program has open.
    errno.EACCES: "system_denied",
    errno.EEXIST: "system_not_a_folder",
    errno.ENOTDIR: "system_not_a_folder",
    errno.ENOSPC: "system_full",
}


class Overkill(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise _failure(refusal) from None
        except click.UsageError as error:
            if error.message.startswith("Got unexpected extra argument"):
                raise click.UsageError(f"{error.message}. {QUOTE_SPACES}", error.ctx) from None
            raise
        except BrokenPipeError:
            raise  # Click ends quietly when a reader such as `head` has seen enough.
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            code = _SYSTEM_FAULTS.get(error.errno, "system")
            raise _failure(Refusal(code, cause=f"{where}{error.strerror or error}")) from None


def _failure(refusal: Refusal) -> click.ClickException:
    from overkill_bridge.cli.terminal import printable
    from overkill_bridge.words import bridge_words

    message = printable(bridge_words().refusal(refusal))
    # A word that has strayed from its option or its file's name is taken for an input.
    return click.ClickException(f"{message} {QUOTE_SPACES}" if refusal.code == "no_such_input" else message)


@click.group(
    cls=Overkill,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": str.lower},
)
@click.version_option(__version__, prog_name="Overkill")
@click.pass_context
def overkill(context: click.Context) -> None:
    """Battle-damaged loot for your table. With no command, starts the bridge or opens its page."""
    if context.invoked_subcommand is None:
        from overkill_bridge.cli.serve import open_or_serve

        open_or_serve(context)


def main() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # Spares a last collection, which a short command would notice.
    for stream in (sys.stdout, sys.stderr):
        # On Windows a pipe defaults to a code page that has no card suits.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    overkill(prog_name="overkill")

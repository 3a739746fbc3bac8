"""The `rulepress` command. Each subcommand is a module here, imported only when it is used."""

from __future__ import annotations

import atexit
import gc
import os
import signal
import sys
from importlib import import_module

import click

from rulepress import __version__
from rulepress.reporting.problems import RulepressError, suggest
from rulepress.reporting.terminal import allow_any_text, say

COMMANDS = ("new", "build", "check", "serve", "odds", "roll", "rules", "verify", "export")
INTERRUPTED = 130
# Exact fractions can be longer than Python will print by default.
LONGEST_NUMBER = 200_000
# What is left of the modules and layouts needn't be scanned on the way out.
atexit.register(gc.freeze)


class _Commands(click.Group):
    def list_commands(self, context: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, context: click.Context, name: str) -> click.Command:
        if name not in COMMANDS:
            raise click.UsageError(f"There is no command '{name}'. {suggest(name, COMMANDS)}", context)
        command: click.Command = import_module(f"rulepress.cli.{name}").command
        return command


@click.group("rulepress", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="rulepress")
def group() -> None:
    """Turn tabletop rules into screens, cards, handouts and zines, with exact odds."""


def main(arguments: list[str] | None = None) -> int:
    """Run the command, and give its exit status."""
    sys.set_int_max_str_digits(LONGEST_NUMBER)
    allow_any_text()
    # A polite kill tidies up just as Ctrl+C does.
    on_kill = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        status = group.main(arguments, "rulepress", standalone_mode=False)
        sys.stdout.flush()
    except RulepressError as error:
        from rulepress.reporting.repeats import merged

        say("\n".join(map(str, merged(error.problems))))
        if (count := sum(not problem.warning for problem in error.problems)) > 1:
            say(f"{count} problems.")
        return 1
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except (click.Abort, KeyboardInterrupt):
        say("Stopped.")
        return INTERRUPTED
    except MemoryError:
        say("error: There isn't enough memory. Close other programs, or build less at a time.")
        return 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception:
        import traceback

        say(traceback.format_exc())
        say("This is a fault in rulepress, and not in your files.")
        return 1
    finally:
        signal.signal(signal.SIGTERM, on_kill)
        if zips := sys.modules.get("rulepress.project.zips"):
            zips.discard_folders()
    return status or 0

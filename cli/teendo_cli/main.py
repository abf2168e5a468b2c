"""The teendo command: finds the subcommands, and turns every failure into one line and an exit status."""

import errno
import importlib
import os
import sys
from typing import Any

import click

import teendo
from teendo_cli import terminal

# What a shell reports for a program that SIGINT or SIGPIPE ended.
INTERRUPTED = 130
PIPE_CLOSED = 141
JOBS = {
    "Start here": ("solve", "trump", "bench"),
    "Ask about a hand": ("advise", "review", "discard", "simulate"),
    "Play": ("play", "puzzle", "serve", "score", "rules"),
    "For programs and research": ("batch", "deal", "match", "dataset", "chart"),
}
_SHARED = {"trump": "advise", "discard": "solve", "rules": "score", "dataset": "data", "chart": "data"}
_SHARED |= {"simulate": "advise", "deal": "dealing", "puzzle": "dealing"}
#: Each command's module.
COMMANDS = {name: f"commands.{_SHARED.get(name, name)}" for names in JOBS.values() for name in names}
COMMANDS["play"] = "play.command"


class Commands(click.Group):
    """Only the command that is run is imported, to keep the start quick."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = COMMANDS.get(cmd_name)
        return getattr(importlib.import_module(f"teendo_cli.{module}"), cmd_name) if module else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for job, names in JOBS.items():
            with formatter.section(job):
                found = filter(None, (self.get_command(ctx, name) for name in names))
                formatter.write_dl([(f"{command.name:8}", command.get_short_help_str(70)) for command in found])

    def resolve_command(self, ctx: click.Context, args: list[str]) -> tuple[Any, Any, list[str]]:
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            ctx.fail(f"No such command {args[0][:60]!r}. The commands are {', '.join(COMMANDS)}.")
        return super().resolve_command(ctx, args)

    def main(self, *args: Any, **kwargs: Any) -> Any:
        terminal.prepare_streams()
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> None:
        try:
            try:
                with terminal.showing_warnings():
                    super().invoke(ctx)
            finally:
                sys.stdout.flush()  # Here, so that a full disk or a closed pipe is handled below.
        except (KeyboardInterrupt, click.Abort) as interrupt:
            terminal.warn(str(interrupt) or "Interrupted.")
            ctx.exit(INTERRUPTED)
        except teendo.TeendoError as error:
            terminal.warn(f"Error: {error}")  # Not through click, which sends UTF-8 to an ASCII terminal.
            ctx.exit(1)
        except MemoryError:
            terminal.warn("Error: out of memory: try fewer --threads or a smaller --table-mb")
            ctx.exit(1)
        except OSError as error:
            _drop_unwritten_output()
            is_closed_on_windows = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
            if isinstance(error, BrokenPipeError) or is_closed_on_windows:
                ctx.exit(PIPE_CLOSED)
            cause = error.strerror or error
            terminal.warn(f"Error: {error.filename}: {cause}" if error.filename else f"Error: {cause}")
            ctx.exit(1)


def _drop_unwritten_output() -> None:
    """Keep Python from complaining at exit about output that has nowhere to go."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group("teendo", cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(teendo.__version__, prog_name="teendo", message="%(prog)s %(version)s")
def main() -> None:
    """Exact answers for 3-2-5 (Teen Do Paanch), 532, 3-5-8, 9-5-2 and 7-8.

    \b
    Examples:
      teendo solve "Q9.AKT.T.AKT9 AKJ87.J9..QJ8 T.Q87.AKQJ98."
      teendo trump "AS KS 7S AH 9C"
      teendo play
      teendo solve --help
    """

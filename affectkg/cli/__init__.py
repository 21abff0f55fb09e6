"""The `affectkg` command. Results go to standard output, all else to standard error."""

import gc
import io
import os
import sys
import warnings
from typing import Annotated

import typer

from affectkg._support.garbage import collect_garbage_rarely
from affectkg._version import __version__
from affectkg.cli import (
    audit,
    backup,
    diff,
    evaluate,
    example_files,
    expand,
    explain,
    export,
    import_lexicon,
    list_lexicons,
    propagate,
    publish,
    query,
    rate,
    remove,
    rename,
    resources,
    restore,
    review,
    rollback,
    score,
    serve,
    track,
    translate,
    validate,
)
from affectkg.cli.common import tell
from affectkg.errors import AffectError, AffectWarning

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # plain help starts several times sooner
)
app.command()(expand.expand)
app.command()(propagate.propagate)
app.command()(translate.translate)
app.command()(rate.rate)
app.command()(explain.explain)
app.command()(query.query)
app.command()(score.score)
app.command()(track.track)
app.command()(evaluate.evaluate)
app.command()(audit.audit)
app.command()(review.review)
app.command()(diff.diff)
app.command()(rollback.rollback)
app.command()(validate.validate)
app.command("import")(import_lexicon.import_lexicon)
app.command()(export.export)
app.command()(serve.serve)
app.command()(publish.publish)
app.command("list")(list_lexicons.list_lexicons)
app.command()(rename.rename)
app.command()(remove.remove)
app.command()(backup.backup)
app.command()(restore.restore)
app.command("example-files")(example_files.example_files)
app.add_typer(resources.app, name="resources")


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"affectkg {__version__}")
        raise typer.Exit


@app.callback()
def _global_options(
    context: typer.Context,
    store: Annotated[str | None, typer.Option(hidden=True)] = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Grow seed words into a sense-level affective lexicon that explains every value."""
    if store:  # people put the option before the command as well as after it
        context.default_map = {context.invoked_subcommand or "": {"store": store}}


def main() -> None:
    """Run the command line. A user's mistake gives one message and the exit status 1."""
    collect_garbage_rarely()
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "20")  # idle threads would spin on a core
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    with warnings.catch_warnings(action="always", category=AffectWarning):
        warnings.showwarning = lambda message, *_, **__: tell(f"Warning: {message}")
        try:
            app(prog_name="affectkg")
        except AffectError as error:
            tell(f"Error: {error}")
        except MemoryError:
            tell("Error: Memory ran out. The store is as it was.")
        except OSError as error:
            tell(f"Error: {error.filename or 'The system says'}: {error.strerror or error}.")
        finally:
            gc.freeze()  # or the interpreter would walk all of them again on its way out
    sys.exit(1)

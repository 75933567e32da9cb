"""Commands for standing questions and the library's news."""

import textwrap
from typing import TYPE_CHECKING, Annotated

import typer

from sourcebook.cli.terminal import AsJson, Tags, emit, open_catalog, operator, say, warn
from sourcebook.records.errors import UsageError

if TYPE_CHECKING:
    from sourcebook.records.learning import Subscription, Watch

app = typer.Typer()
watches = typer.Typer(help="The questions, documents and sources that `watch` follows.", no_args_is_help=True)
app.add_typer(watches, name="watches")


@app.command()
def watch(
    question: Annotated[str | None, typer.Argument(help="In English or Chinese.")] = None,
    tags: Tags = None,
    document: Annotated[str | None, typer.Option(help="Watch this document instead, and what replaces it.")] = None,
    source: Annotated[str | None, typer.Option(help="Watch every document of this source instead.")] = None,
    as_json: AsJson = False,
) -> None:
    """Be told when a question's answer changes, or a document or a source does."""
    if sum(each is not None for each in (question, document, source)) != 1 or (tags and question is None):
        raise UsageError("Give one of a question, --document and --source. --tag goes with a question.")

    from sourcebook.learning import subscriptions
    from sourcebook.learning.following import follow
    from sourcebook.learning.watches import add_watch, load_watch

    catalog = open_catalog()
    watched: Watch | Subscription
    if question is None:
        add = subscriptions.watch_source if document is None else subscriptions.watch_document
        [watched] = subscriptions.list_subscriptions(catalog, add(catalog, document or source or "", operator()))
    else:
        key = add_watch(catalog, question, tags or (), operator())
        follow(catalog, key)
        watched = load_watch(catalog, key)
    if as_json:
        emit(watched)
    else:
        _show(watched)
        say("It is checked while `sourcebook up` runs, and by `sourcebook learning run`.")
    if not catalog.settings.alerts:
        warn("No notice will be sent until `alerts` is set in sourcebook.yaml; `watches list` shows the changes.")


@watches.command("list")
def list_all(as_json: AsJson = False) -> None:
    """Show each standing question with its answer, each watched document and source, and their last changes."""
    from sourcebook.learning.subscriptions import list_subscriptions
    from sourcebook.learning.watches import list_watches

    catalog = open_catalog()
    (found, total), subscribed = list_watches(catalog), list_subscriptions(catalog)
    if as_json:
        emit({"watches": found, "subscriptions": subscribed})
        return
    watched: list[Watch | Subscription] = [*found, *subscribed]
    for each in watched:
        _show(each)
    say(f"Standing questions: {total}." + (f" Documents and sources: {len(subscribed)}." if subscribed else ""))


@watches.command()
def remove(watch_id: Annotated[str, typer.Argument(metavar="ID", help="As `watches list` shows it.")]) -> None:
    """Stop watching. A question's reports stay."""
    from sourcebook.learning.watches import remove_watch

    remove_watch(open_catalog(), watch_id)
    say(f"Stopped watching {watch_id}.")


@app.command()
def digest(as_json: AsJson = False) -> None:
    """List the last seven days' new, changed and removed documents, with changed clauses and the answers affected."""
    from sourcebook.learning.digest import as_text, make_digest

    made = make_digest(open_catalog())
    if as_json:
        emit(made)
    else:
        say(as_text(made))


def _show(watched: "Watch | Subscription") -> None:
    from sourcebook.learning.differences import sides
    from sourcebook.learning.subscriptions import as_text
    from sourcebook.records.learning import Subscription

    if isinstance(watched, Subscription):
        say(f"{watched.id}  {watched.document or f'source {watched.source}'}")
        told = "\n".join(f"{news.at:%Y-%m-%d} {as_text(news)}" for news in watched.news)
        say(textwrap.indent(told or f"No change since {watched.created_at:%Y-%m-%d}.", "  "))
        return
    say(f"{watched.id}  {' '.join(watched.question.split())}")
    if now := watched.position:
        say(f"  {now.answer or 'No answer'} ({'ruled wrong' if now.ruled_wrong else now.status}; report {now.report})")
    else:
        say("  No answer yet.")
    if watched.problem:
        say(f"  It could not be asked: {watched.problem}")
    for change in watched.changes[:1]:
        say(f"  Changed on {change.at:%Y-%m-%d}:")
        for line in filter(None, sides(watched.question, change).splitlines()):
            say(f"    {line}")

"""The process that runs queries. It can be killed at any moment, since it only reads."""

import signal
from contextlib import suppress

from affectkg.core.query_mistakes import QuerySyntaxError
from affectkg.core.sparql_results import NoAcceptableFormatError, ResultTooLargeError
from affectkg.errors import AffectError, InputError
from affectkg.store import Store
from affectkg.web.child_process import receive_from_parent, send_to_parent
from affectkg.web.replies import HIDDEN_FAILURE, Reply, plain_reply
from affectkg.web.sparql.messages import Answer, PreviewRequest, QueryRequest, WorkerSetup

_GRACE_SECONDS = 5


def main() -> None:
    """Answer the server's requests, one at a time, until it goes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server hears it too, and stops us
    setup: WorkerSetup = receive_from_parent()
    _limit_memory(setup.megabytes)
    store = Store(setup.location)
    public_store = store.public()
    with suppress(AffectError):  # the first query will report it
        store.versions()  # opens the store now, so that the first query need not
    send_to_parent("ready")
    while request := receive_from_parent():
        # The server stops a query at its time limit, unless the server itself has been killed.
        _end_process_after(int(setup.seconds) + _GRACE_SECONDS)
        send_to_parent(_answer(store if request.sees_private else public_store, request))
        _end_process_after(None)


def _answer(store: Store, request: QueryRequest) -> Answer:
    try:
        if isinstance(request, PreviewRequest):
            return _preview(store, request)
        result = store.answer_sparql(
            request.sparql,
            base=request.base,
            results=request.results,
            graphs=request.graphs,
            default_graphs=request.default_graphs,
            named_graphs=request.named_graphs,
            lexicon=request.lexicon,
        )
    except NoAcceptableFormatError:
        return plain_reply(406, "The result cannot be given in any format that Accept names.")
    except ResultTooLargeError as error:
        return plain_reply(500, str(error))
    except InputError as error:
        return plain_reply(400, str(error))
    except AffectError as error:
        return plain_reply(500, str(error) if request.sees_private else HIDDEN_FAILURE)
    return Reply(200, result.media_type, result.body)


def _preview(store: Store, request: PreviewRequest) -> Answer:
    try:
        return store.preview_sparql(
            request.sparql,
            base=request.base,
            most=request.most,
            skip=request.skip,
            lexicon=request.lexicon,
        )
    except QuerySyntaxError as error:
        return error.mistake


def _limit_memory(megabytes: int) -> None:
    with suppress(ImportError, ValueError):  # only some systems can
        import resource

        limit = megabytes * 10**6
        resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a crash leaves no core dump


def _end_process_after(seconds: int | None) -> None:
    if hasattr(signal, "alarm"):  # Windows has none
        signal.alarm(seconds or 0)


if __name__ == "__main__":
    main()

"""The process in which an expansion runs. When it ends, all of its memory is given back."""

import gc

from affectkg._support.progress import report_progress
from affectkg.core.version import Version
from affectkg.errors import AffectError, collected_warnings
from affectkg.store import Store
from affectkg.web.child_process import receive_from_parent, send_to_parent
from affectkg.web.jobs.messages import ExpansionRequest, Outcome


def main() -> None:
    """Do the one request that the parent sends. Send it `Progress` events, then an `Outcome`."""
    gc.set_threshold(200_000)  # a lexicon is millions of small objects, and none is garbage
    location, request = receive_from_parent()
    with report_progress(send_to_parent), collected_warnings() as warnings:
        try:
            outcome = Outcome(version=_expand(Store(location), request), warnings=warnings)
        except (AffectError, OSError) as error:
            outcome = Outcome(error=str(error), warnings=warnings)
    send_to_parent(outcome)


def _expand(store: Store, request: ExpansionRequest) -> Version:
    if request.seeds is None:
        return store.expand_again(request.name)
    return store.expand(
        request.seeds, name=request.name, size=request.size, encoding=request.encoding
    )


if __name__ == "__main__":
    main()

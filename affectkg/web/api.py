"""The JSON API. `openapi.json` describes it."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from affectkg.core.explanation import Explanation
from affectkg.core.lexicon import Value
from affectkg.errors import InputError
from affectkg.rating import explaining
from affectkg.rdf.iris import Iris
from affectkg.scoring.scorer import Score
from affectkg.web.request_context import RequestContext

MAX_TEXTS, MAX_CHARACTERS = 1000, 200_000


def lexicons(request: Request) -> Response:
    """List the current version of each lexicon."""
    visit = RequestContext(request)
    return JSONResponse(
        [
            {"name": v.name, "version": v.number, "iri": visit.site.shown(Iris(v.name).lexicon)}
            | {
                name: getattr(v, name)
                for name in ("dimensions", "entries", "created", "content_hash")
            }
            for v in visit.shelf.current
        ]
    )


def look_up(request: Request) -> Response:
    """Give a term's stored values, and its senses'."""
    return JSONResponse(_entry(*_explained(request)))


def explain(request: Request) -> Response:
    """Give what `look_up` does, with every share and the explanation in words."""
    visit, explanation = _explained(request)
    table = explanation.table()
    shares = [dict(zip(table.columns, row, strict=True)) for row in table.rows]
    return JSONResponse(_entry(visit, explanation) | {"shares": shares, "text": str(explanation)})


async def score(request: Request) -> Response:
    """Score `text`, or each of `texts`."""
    asked: Any = dict(request.query_params)
    if request.method == "POST":
        try:
            asked = json.loads(await request.body())
        except (RecursionError, ValueError):
            raise InputError("The body is not valid JSON.") from None
    texts = asked.get("texts", [asked.get("text")]) if isinstance(asked, dict) else None
    if not isinstance(texts, list) or not all(
        isinstance(text, str) for text in [*texts, asked.get("mode", "")]
    ):
        raise InputError('Give {"text": "..."} or {"texts": ["..."]}, and perhaps a "mode".')
    visit = RequestContext(request)
    scores = await run_in_threadpool(
        scored, visit, request.path_params["lexicon"], texts, asked.get("mode")
    )
    results = [asdict(one) for one in scores]
    for match in (match for result in results for match in result["matches"]):
        match["sense"] = match["sense"] and visit.site.shown(match["sense"])
    return Response(
        json.dumps(results if "texts" in asked else results[0]), media_type="application/json"
    )


def scored(visit: RequestContext, lexicon: str, texts: list[str], mode: str | None) -> list[Score]:
    """Score texts that are within the server's limits."""
    if len(texts) > MAX_TEXTS or sum(map(len, texts)) > MAX_CHARACTERS:
        raise HTTPException(
            413, f"Send at most {MAX_TEXTS:,} texts and {MAX_CHARACTERS:,} characters at once."
        )
    with visit.shared.heavy():
        return visit.shared.store.scorer(visit.version(lexicon), mode=mode or None).explain(texts)


def _explained(request: Request) -> tuple[RequestContext, Explanation]:
    visit = RequestContext(request)
    if not (term := request.query_params.get("term", "")[:1000].strip()):
        raise InputError("Give a term, as in ?term=happy.")
    try:
        return visit, explaining.explanation(
            visit.snapshot, visit.version(), term, private=visit.shelf.private
        )
    except InputError as error:
        raise HTTPException(404, str(error)) from error


def _entry(visit: RequestContext, explanation: Explanation) -> dict[str, Any]:
    entry, names = explanation.entry, Iris(explanation.lexicon.partition("@")[0])

    def values(own: dict[str, Value]) -> dict[str, Any]:
        return {
            name: {
                "score": value.score,
                "confidence": value.confidence,
                "origin": value.origin.label,
            }
            for name, value in own.items()
        }

    senses = [
        {
            "iri": visit.site.shown(names.sense(entry.term, sense.concept.id)),
            "synset": sense.concept.id if sense.concept.is_synset else None,
            "pos": sense.concept.pos,
            "definition": sense.concept.definition,
            "weight": sense.weight,
            "values": values(sense.values),
        }
        for sense in entry.senses
    ]
    iri = visit.site.shown(names.entry(entry.term))
    return {
        "lexicon": explanation.lexicon,
        "term": entry.term,
        "iri": iri,
        "values": values(entry.word_values),
        "senses": senses,
    }


ROUTES = [
    Route("/api/openapi.json", lambda _: FileResponse(Path(__file__).with_name("openapi.json"))),
    Route("/api/lexicons", lexicons),
    Route("/api/lexicons/{lexicon}/lookup", look_up),
    Route("/api/lexicons/{lexicon}/explain", explain),
    Route("/api/lexicons/{lexicon}/score", score, methods=["GET", "POST"]),
]

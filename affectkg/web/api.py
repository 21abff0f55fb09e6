"""The JSON API. `openapi.json` describes it."""

import json
from pathlib import Path
from typing import Any, TypeGuard

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from affectkg.core.explanation import Basis, Explanation
from affectkg.core.lexicon import Value
from affectkg.errors import InputError
from affectkg.scoring.results import Score
from affectkg.web.api_first_use import grow_on_first_use
from affectkg.web.api_tracking import tracking_json
from affectkg.web.request_context import RequestContext

_MAX_TEXTS = 1000
MAX_CHARACTERS = 200_000
_MAX_TERM_LENGTH = 1000


def description(_request: Request) -> Response:
    """Give the OpenAPI description."""
    return FileResponse(Path(__file__).with_name("openapi.json"))


def lexicons(request: Request) -> Response:
    """List the current version of each lexicon."""
    context = RequestContext(request)
    site = context.site
    return JSONResponse(
        [
            {
                "name": name,
                "version": version.number,
                "iri": site.rebased(site.iris_of(name).lexicon),
                "dimensions": version.dimensions,
                "entries": version.entries,
                "created": version.created,
                "content_hash": version.content_hash,
            }
            for name, version in sorted(context.store.state().current.items())
        ]
    )


def look_up(request: Request) -> Response:
    """Give a term's stored values, and its senses'."""
    context = RequestContext(request)
    return JSONResponse(_entry_json(context, _explanation(context, unstored=False)))


def explain(request: Request) -> Response:
    """Give what `look_up` does, with every share and the explanation, for any term."""
    context = RequestContext(request)
    try:
        explanation = _explanation(context, unstored=False)
    except HTTPException:
        with context.server.heavy_work():
            explanation = _explanation(context, unstored=None)
    table = explanation.table()
    shares = [dict(zip(table.columns, row, strict=True)) for row in table.rows]
    entry = _entry_json(context, explanation)
    account = explanation.as_dict()
    return JSONResponse(entry | {"shares": shares, "text": str(explanation), "account": account})


async def score(request: Request) -> Response:
    """Score `text`, or each of `texts`."""
    fields = await _json_body(request) if request.method == "POST" else dict(request.query_params)
    texts = fields.get("texts", [fields.get("text")]) if isinstance(fields, dict) else None
    if not _is_list_of_strings(texts) or not isinstance(fields.get("mode", ""), str):
        raise InputError('Give {"text": "..."} or {"texts": ["..."]}, and perhaps a "mode".')
    context = RequestContext(request)

    def answer() -> str:
        grow_on_first_use(context)
        lexicon = request.path_params["lexicon"]
        scores = score_within_limits(context, lexicon, texts, fields.get("mode"))
        results = [_score_json(context, one) for one in scores]
        # Unlike JSONResponse, this escapes a lone surrogate, which a text from JSON can hold.
        return json.dumps(results if "texts" in fields else results[0])

    return Response(await run_in_threadpool(answer), media_type="application/json")


async def track(request: Request) -> Response:
    """Track dated `texts`. Like the workbench's page, it is too much work to offer the public."""
    context = RequestContext.of_local_user(request)
    fields = await _json_body(request)
    await run_in_threadpool(grow_on_first_use, context)
    return JSONResponse(await run_in_threadpool(tracking_json, context, fields))


def score_within_limits(
    context: RequestContext,
    lexicon: str,
    texts: list[str],
    mode: str | None,
    language: str | None = None,
) -> list[Score]:
    """Score texts, unless they are more than the server takes at once."""
    if len(texts) > _MAX_TEXTS or sum(map(len, texts)) > MAX_CHARACTERS:
        raise HTTPException(
            413, f"Send at most {_MAX_TEXTS:,} texts and {MAX_CHARACTERS:,} characters at once."
        )
    version = context.open(lexicon).version
    with context.server.heavy_work():
        # Scores hold nothing private, so all clients share the scorers of one store.
        scorer = context.server.store.scorer(version, mode=mode or None, language=language)
        return scorer.explain(texts)


async def _json_body(request: Request) -> Any:
    try:
        return json.loads(await request.body())
    except (RecursionError, ValueError):
        raise InputError("The body is not valid JSON.") from None


def _is_list_of_strings(value: object) -> TypeGuard[list[str]]:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _explanation(context: RequestContext, *, unstored: bool | None) -> Explanation:
    term = context.request.query_params.get("term", "")[:_MAX_TERM_LENGTH].strip()
    if not term:
        raise InputError("Give a term, as in ?term=happy.")
    grow_on_first_use(context)
    try:
        return context.store.explain(context.lexicon.version, term, unstored=unstored)
    except InputError as error:
        raise HTTPException(404, str(error)) from error


def _entry_json(context: RequestContext, explanation: Explanation) -> dict[str, Any]:
    entry = explanation.entry
    iris = context.site.iris_of(context.lexicon.name)
    is_stored = explanation.basis is Basis.STORED

    def address(iri: str) -> str | None:
        return context.site.rebased(iri) if is_stored else None

    senses = [
        {
            "iri": address(iris.sense(entry.term, sense.concept.id)),
            "synset": sense.concept.id if sense.concept.is_synset else None,
            "pos": sense.concept.pos,
            "definition": sense.concept.definition,
            "weight": sense.weight,
            "values": _values_json(sense.values),
        }
        for sense in entry.senses
    ]
    return {
        "lexicon": explanation.lexicon,
        "term": entry.term,
        "iri": address(iris.entry(entry.term)),
        "values": _values_json(entry.word_values),
        "senses": senses,
    }


def _values_json(values: dict[str, Value]) -> dict[str, Any]:
    return {name: _value_json(value) for name, value in values.items()}


def _value_json(value: Value) -> dict[str, Any]:
    fields = {"score": value.score, "confidence": value.confidence, "origin": value.origin.label}
    return fields if value.relevance is None else fields | {"relevance": value.relevance}


def _score_json(context: RequestContext, score: Score) -> dict[str, Any]:
    """Lay a score out as `asdict` would, without its deep copies, which cost more than scoring."""
    matches = [
        vars(match) | {"sense": match.sense and context.site.rebased(match.sense)}
        for match in score.matches
    ]
    return vars(score) | {"matches": matches, "mentions": list(map(vars, score.mentions))}


ROUTES = [
    Route("/api/openapi.json", description),
    Route("/api/lexicons", lexicons),
    Route("/api/lexicons/{lexicon}/lookup", look_up),
    Route("/api/lexicons/{lexicon}/explain", explain),
    Route("/api/lexicons/{lexicon}/score", score, methods=["GET", "POST"]),
    Route("/api/lexicons/{lexicon}/track", track, methods=["POST"]),
]

import asyncio
import random

from affectkg.web.settings import ServerSettings
from affectkg.web.sparql.messages import ProtocolRequest
from affectkg.web.sparql.pool import QueryPool

RUNAWAY = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"
CRASH = "ASK { FILTER (" + "1+" * 200_000 + "1) }"


def replies_to(bursts, folder, settings):
    """Send each burst of queries at once, and give every query with its reply."""

    async def send():
        pool = QueryPool(str(folder), settings)
        answered = []
        for queries in bursts:
            requests = [ProtocolRequest(query, "urn:x:", True, "csv", "ttl") for query in queries]
            replies = await asyncio.wait_for(asyncio.gather(*map(pool.ask, requests)), 60)
            answered += zip(queries, replies, strict=True)
        await pool.close()
        return answered

    return asyncio.run(send())


def test_each_of_many_queries_at_once_gets_its_own_reply(toy_folder):
    expected = {f"SELECT ({n} AS ?n) {{}}": (200, f"n\r\n{n}\r\n") for n in range(40)}
    expected |= {RUNAWAY: (503, "time limit"), CRASH: (500, "crashed"), "ASK": (400, "mistake")}
    bursts = [random.Random(seed).sample(list(expected), len(expected)) for seed in range(2)]
    for query, reply in replies_to(bursts, toy_folder, ServerSettings(timeout=5, workers=4)):
        status, text = expected[query]
        assert reply.status == status and text in reply.body.decode()


def test_too_many_waiting_queries_are_refused(toy_folder):
    answered = replies_to([["ASK {}"] * 260], toy_folder, ServerSettings(workers=2))
    assert [reply.status for _, reply in answered] == [200] * (2 + 256) + [503] * 2

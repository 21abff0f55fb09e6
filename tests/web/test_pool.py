import asyncio
import random

from affectkg.web.pool import Pool
from affectkg.web.settings import Settings
from affectkg.web.worker import Query

RUNAWAY = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"
CRASH = "ASK { FILTER (" + "1+" * 200_000 + "1) }"


def test_each_query_of_a_batch_gets_its_own_fate(toy_folder):
    fates = {f"SELECT ({n} AS ?n) {{}}": (200, f"n\r\n{n}\r\n") for n in range(40)}
    fates |= {RUNAWAY: (503, "time limit"), CRASH: (500, "crashed"), "ASK": (400, "not a valid")}

    async def bursts():
        pool = Pool(Settings(str(toy_folder), timeout=3))
        for seed in range(2):
            queries = random.Random(seed).sample(list(fates), len(fates))
            asked = (
                pool.ask(Query(query, "urn:x:", "csv", "ttl", sees_private=True))
                for query in queries
            )
            replies = await asyncio.wait_for(asyncio.gather(*asked), 60)
            for query, (status, _, body) in zip(queries, replies, strict=True):
                assert status == fates[query][0] and fates[query][1] in body.decode()
        await pool.close()

    asyncio.run(bursts())

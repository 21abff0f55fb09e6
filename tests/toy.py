"""A lexicon small enough to read, with one of everything that the data model has."""

from dataclasses import replace

from affectkg.core.examples import Example
from affectkg.core.lexicon import Entry, Lexicon, Origin, Sense, Value
from affectkg.core.model import Dimension, Level, Model, Seed
from affectkg.core.provenance import (
    WORDNET,
    Channel,
    Concept,
    Edge,
    Label,
    LeftOutSeed,
    ReportRow,
    ResourceRecord,
    Run,
    Share,
)
from affectkg.core.reviewed_entries import apply_decisions
from affectkg.core.reviews import Decision, Verdict
from affectkg.core.splits import Amounts, Giver, GiverKind, Split

VALENCE = Dimension("valence", "positive", "negative", is_polarity=True)
FEAR = Dimension("fear", "fear", levels=(Level("unease", 0, 0.5), Level("terror", 0.5, 1)))


def synset(id_, *about):
    return Concept(id_, *about, link=WORDNET + id_)


GOOD = synset("00000001-a", "good, fine", "having welcome qualities", "a", "i1")
BAD = synset("00000002-a", "bad", "having unwelcome qualities", "a", "i2")
DIRE = synset("00000003-s", "dire", 'very "bad" indeed', "a", "i3", ("Q1", "Q2"))
PENALTY = synset("00000004-n", "fine", "money paid as a penalty", "n", "i4")
THIN = synset("00000005-a", "fine", "thin", "a", "i5")
DOOM = Concept("term-doom scrolling", "doom scrolling")

GOOD_SEED = Seed("good", "valence", 1.0)
BAD_SEED = Seed("bad", "valence", -1.0, pos="a")
DOOM_SEED = Seed("doom scrolling", "fear", 0.8)

VECTORS = ("vectors",)


def given(seed):
    return Value(
        Origin.SEED, seed.value, 1.0, seed.value, (Share(seed, Channel.GIVEN, seed.value),)
    )


def expanded(score, raw, *shares, confidence=0.9):
    remainder = round(raw - 0.01 - sum(share.amount for share in shares), 6)
    return Value(Origin.EXPANDED, score, confidence, raw, shares, remainder, 0.01)


def mean(score, remainder=0.0, confidence=0.9):
    return Value(Origin.SENSES, score, confidence, score, remainder=remainder)


def split(givers, sources):
    """Seeds may stand for their givers."""
    named = {
        Giver(GiverKind.SEED, giver) if isinstance(giver, Seed) else giver: amount
        for giver, amount in givers.items()
    }
    return Split(Amounts.of(named), Amounts.of(sources))


def toy_lexicon(dire=-0.8):
    path = (
        Edge(DIRE, "similar", BAD, "wordnet", "edge 7", "https://example.org/licence"),
        Edge(GOOD, "antonym", BAD, "wordnet"),
    )
    dire_values = {
        "valence": expanded(
            dire,
            -1.1,
            Share(BAD_SEED, Channel.NEIGHBOUR_SIMILARITY, -0.5, ("vectors", "wordnet"), path[:1]),
            Share(GOOD_SEED, Channel.SEED_PATH, -0.3, ("wordnet",), path),
        ),
        "fear": expanded(0.4, 0.42, Share(DOOM_SEED, Channel.SIMILARITY, 0.4, VECTORS)),
    }
    fine_senses = (
        Sense(
            GOOD,
            0.5,
            {"valence": expanded(0.6, 0.7, Share(GOOD_SEED, Channel.SEED_PATH, 0.5, ("wordnet",)))},
        ),
        Sense(
            PENALTY,
            0.3,
            {"valence": expanded(-0.5, -0.55, Share(BAD_SEED, Channel.SIMILARITY, -0.4, VECTORS))},
        ),
        Sense(THIN, 0.2, {}, ("A fine thread.",)),
    )
    entries = (
        Entry(
            "bad",
            (Sense(BAD, 1.0, {"valence": given(BAD_SEED)}),),
            {"valence": mean(-1.0)},
            ("worse",),
            "bad",
        ),
        Entry(
            "dire",
            (Sense(DIRE, 1.0, dire_values),),
            {"valence": mean(dire), "fear": mean(0.4)},
            (),
            "dire",
            True,
        ),
        Entry(
            "doom scrolling",
            (Sense(DOOM, 1.0, {"fear": given(DOOM_SEED)}),),
            {"fear": given(DOOM_SEED)},
        ),
        Entry("fine", fine_senses, {"valence": mean(0.16, 0.01, confidence=0.3)}, (), "fine"),
        Entry(
            "good",
            (Sense(GOOD, 1.0, {"valence": given(GOOD_SEED)}),),
            {"valence": given(GOOD_SEED)},
            (),
            "good",
        ),
    )
    resources = tuple(
        ResourceRecord(name, f"Toy {name}", "1", "https://example.org/licence")
        for name in ("vectors", "wordnet")
    )
    seeds = {DOOM_SEED: 0.5, BAD_SEED: -0.5, GOOD_SEED: 0.5}
    return Lexicon(
        Model((VALENCE, FEAR)),
        Run("toy", "0", 0, {"senses": "all", "steps": 2.0}, resources, seeds),
        entries,
    )


def topical_lexicon():
    """A topic with an `about` word, taught by a corpus, examples and a review's correction."""
    service = Dimension("service", "good", "bad", is_topical=True)
    waiter = Seed("waiter", "service", 0.0, about=True)
    rude = Seed("rude", "service", -1.0)
    rude_topic = Seed("rude", "service", 0.0, about=True)
    slow = Seed("slow", "service", -0.6, review=1)
    awful = Seed("awful", "service", -1.0, sign_only=True)
    curt = expanded(
        -0.7,
        -0.9,
        Share(rude, Channel.SIMILARITY, -0.4, VECTORS),
        Share(None, Channel.CORPUS_USE, -0.2, ("corpus",)),
        Share(None, Channel.EXAMPLE, -0.15, VECTORS, example=2),
        Share(slow, Channel.CORRECTION, -0.1, VECTORS),
        Share(awful, Channel.SIMILARITY, -0.05, VECTORS),
    )
    curt = replace(
        curt,
        remainder=0.0,
        baseline=0.0,
        split=split(
            {
                rude: -0.45,
                Giver(GiverKind.CORPUS): -0.2,
                Giver(GiverKind.EXAMPLE, example=2): -0.15,
                slow: -0.1,
                Giver(GiverKind.SMALL_SEEDS, dimension="service", sign=-1): -0.05,
                Giver(GiverKind.SMALL_EXAMPLES): 0.05,
            },
            {"embeddings": -0.5, "corpus": -0.2, "examples": -0.1, "reviews": -0.1},
        ),
        relevance_split=split(
            {waiter: 0.7, rude: 0.09, Giver(GiverKind.FLOOR): 0.01},
            {"embeddings": 0.6, "wordnet": 0.19, "floor": 0.01},
        ),
    )
    delay = expanded(-0.5, -0.55, Share(None, Channel.CORPUS_USE, -0.5, ("corpus",)))

    def entry(term, value, relevance):
        of_sense = {"service": replace(value, relevance=relevance)}
        of_word = {"service": replace(mean(value.score), relevance=relevance)}
        return Entry(term, (Sense(Concept(f"term-{term}", term), 1.0, of_sense),), of_word)

    entries = (
        entry("curt", curt, 0.8),
        entry("delay", delay, 0.4),
        entry("rude", given(rude), 1.0),
        entry("waiter", given(waiter), 1.0),
    )
    resources = tuple(
        ResourceRecord(name, f"Toy {name}", "1", "https://example.org/licence")
        for name in ("corpus", "vectors")
    )
    examples = (
        Example(1, "Three stars for table 9.", {"service": 0.25}),
        Example(2, 'Zelda was "curt"\nwith us.', {"service": -1.0}, is_class=True),
    )
    seeds = {awful: -0.1, rude: -0.5, rude_topic: 0.0, slow: -0.2, waiter: 0.0}
    lessons = {"shifts/corpus/service": ";on hold=-0.4;"}
    run = Run("toy", "0", 0, {"steps": 2.0}, resources, seeds, examples=examples, lessons=lessons)
    left_out = (
        LeftOutSeed(Seed("politte", "service", 1.0), "is not a known term.", "polite"),
        LeftOutSeed(Seed("xqzt", "service", 0.0, about=True), "is not a known term."),
    )
    return Lexicon(Model((service,)), replace(run, left_out=left_out), entries)


def imported_lexicon():
    value = {"valence": Value(Origin.IMPORTED, 0.5, 1.0, 0.5, original="2")}
    entry = Entry("nice", (Sense(Concept("term-nice", "nice"), 1.0, value),), value)
    source = ResourceRecord("source", "A list", "1", "https://example.org/licence")
    return Lexicon(
        Model((VALENCE,)), Run("import", "0", 0, {"format": "vader"}, (source,), {}), (entry,)
    )


def reviewed_lexicon():
    lexicon, time = imported_lexicon(), "2027-01-01T00:00:00Z"
    decision = Decision(Verdict.SET, "nice", scores={"valence": -0.2}, number=1, time=time)
    entry = apply_decisions(lexicon.entries[0], [decision], ["valence"])
    return replace(lexicon, entries=(entry,), decisions=(decision,))


def propagated_lexicon():
    label = Label("", "00000002-a", {"fear": 0.9})
    concept = replace(DIRE, distance=1, nearest=(label.key,))
    values = {"fear": Value(Origin.PROPAGATED, 0.6, 0.8, 0.6, on_concept=True)}
    entries = tuple(Entry(term, (Sense(concept, 0.5, values),), {}) for term in ("dire", "dread"))
    report = (ReportRow("fear", "fear", 40, 12, 0.5, 0.75, 0.6, 0.667, 0.41),)
    run = replace(imported_lexicon().run, method="kernel", labels=(label,), report=report)
    return Lexicon(Model((FEAR,)), run, entries)

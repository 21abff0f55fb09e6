"""How well `score` tells which aspect a text is about, and what it says of that one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import polars as pl
import yaml

from affectkg import Store
from benchmarks.harness import Bench, reference

MAMS_WORDS = {
    "food": "food dish meal chicken dessert",
    "service": "service wait served order reservation",
    "staff": "staff waiter waitress manager hostess",
    "price": "price bill cost money dollars",
    "ambience": "ambience atmosphere music decor lighting",
    "menu": "menu selection choices options specials",
    "place": "place room table bar seating",
}
"""Model-labelled `about` words for the aspects of MAMS, whose "miscellaneous" is no topic."""
_SIGNS = {"+": 1, "-": -1, "=": 0, "positive": 1, "negative": -1, "neutral": 0}


@dataclass(frozen=True)
class Task:
    """Seeds, and texts with the sign of each aspect that they are about."""

    name: str
    seeds: Mapping[str, Mapping[str, Sequence[str]]]
    """For each aspect, its words under `+`, `-` and `about`."""
    texts: Sequence[str]
    labels: Sequence[Mapping[str, int]]

    def expand(self, store: Store, folder: Path, **options: int) -> None:
        """Store a lexicon under the task's name."""
        rows = [
            (term, aspect, str(_SIGNS.get(kind, kind)))
            for aspect, kinds in self.seeds.items()
            for kind, terms in kinds.items()
            for term in terms
        ]
        path = folder / f"{self.name}.csv"
        pl.DataFrame(rows, ["term", "dimension", "value"], orient="row").write_csv(path)
        store.expand(path, name=self.name, **options)

    @property
    def gold(self) -> np.ndarray:
        """A row for each text and a column for each aspect, with NaN where it is not about that."""
        return np.array([[own.get(one, np.nan) for one in self.seeds] for own in self.labels])

    def scores(self, store: Store, **options: str) -> tuple[np.ndarray, np.ndarray]:
        """Give the values and the relevance, laid out as `gold` is."""
        scored = store.score(self.name, list(self.texts), **options).fill_null(0)
        relevance = scored.select(f"{aspect}_relevance" for aspect in self.seeds)
        return scored.select(list(self.seeds)).to_numpy(), relevance.to_numpy()

    def right_aspect(self, relevance: np.ndarray) -> float:
        """Of the texts with an aspect, the part whose most relevant one is among their own."""
        is_about = ~np.isnan(self.gold)
        is_right = is_about[np.arange(len(is_about)), relevance.argmax(axis=1)]
        return (is_right & relevance.any(axis=1))[is_about.any(axis=1)].mean()

    def right_sign(self, values: np.ndarray) -> float:
        """Of the opinions, the part whose aspect has their sign. A value of 0 is wrong."""
        return (values * self.gold > 0)[np.abs(self.gold) == 1].mean()


def restaurants() -> Task:
    """Sentences with one aspect each, and the five words for each aspect that come with them."""
    folder = reference("data/restaurant-aspects")
    words = [line.split() for line in (folder / "aspect_seeds.txt").read_text().splitlines()]
    rows = [line.split("\t") for line in (folder / "test.txt").read_text("utf-8").splitlines()]
    labels = [{words[int(aspect)][0]: 2 * int(polarity) - 1} for _, aspect, polarity, _ in rows]
    seeds = {own[0]: {"about": own} for own in words}
    return Task("restaurants", seeds, [text for *_, text in rows], labels)


def mams(part: str = "test") -> Task:
    """Sentences whose aspects differ in polarity."""
    sentences = ElementTree.parse(reference(f"data/mams/{part}.xml")).getroot()
    labels = [
        {one.get("category"): _SIGNS[one.get("polarity")] for one in own.iter("aspectCategory")}
        for own in sentences
    ]
    seeds = {aspect: {"about": words.split()} for aspect, words in MAMS_WORDS.items()}
    return Task("mams", seeds, [own.findtext("text") for own in sentences], labels)


def own_tasks() -> Iterator[Task]:
    """The model-labelled domains, on which the constants were chosen."""
    domains = yaml.safe_load(Path(__file__).with_name("aspect_sentences.yaml").read_text("utf-8"))
    for name, domain in domains.items():
        rows = [line.split("|") for line in domain["sentences"].splitlines()]
        labels = [{mark[:-1]: _SIGNS[mark[-1]] for mark in marks.split()} for marks, _ in rows]
        yield Task(name, domain["seeds"], [text for _, text in rows], labels)


def accuracy(bench: Bench) -> None:
    """The aspect that a text is about and its sign there, beside the whole sentence's sign"""
    store = Store(bench.store)
    store.expand("sentiment", name="sentiment")
    print("| Texts | Mode | Right aspect | Right sign | The whole sentence's sign |")
    for task in (restaurants(), mams(), *own_tasks()):
        task.expand(store, bench.folder)
        for mode in ("contextual", "lexical"):
            values, relevance = task.scores(store, mode=mode)
            whole = store.score("sentiment", list(task.texts), mode=mode).select("valence")
            figures = (
                task.right_aspect(relevance),
                task.right_sign(values),
                task.right_sign(whole.fill_null(0).to_numpy()),
            )
            cells = [task.name, mode, *(f"{figure:.3f}" for figure in figures)]
            print("|", " | ".join(cells), "|", flush=True)

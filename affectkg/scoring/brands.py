"""Finding the sentences that name a brand."""

import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from affectkg.errors import InputError

EVERYTHING = "all"


@dataclass(frozen=True)
class Brands:
    """Each brand's names, as a regular expression. With no brand, every sentence counts."""

    patterns: dict[str, str]

    @classmethod
    def parse(
        cls, brands: Sequence[str] | Mapping[str, Sequence[str]], everyday: Container[str]
    ) -> "Brands":
        """Take `NAME=OTHER,OTHER` or a mapping. An everyday word ("Shell") needs its capital."""
        if not isinstance(brands, Mapping):
            parts = (
                brand.partition("=") for brand in ([brands] if isinstance(brands, str) else brands)
            )
            brands = {label.strip(): others.split(",") for label, _, others in parts}
        patterns = {}
        for label, others in brands.items():
            if not label.strip():
                raise InputError("A brand needs a name, as in Nestle or Nestle=Nescafe,KitKat.")
            listed = [label, *([others] if isinstance(others, str) else others)]
            names = sorted({name.strip() for name in listed} - {""}, key=lambda n: (-len(n), n))
            patterns[label] = "|".join(_pattern(name, everyday) for name in names)
        return cls(patterns)

    @property
    def labels(self) -> list[str]:
        """The brands as results name them."""
        return list(self.patterns) or [EVERYTHING]

    def named_in(self, texts: pl.Series) -> dict[str, pl.Series]:
        """Tell for each brand which texts name it."""
        everything = {EVERYTHING: texts.is_not_null()}
        return {label: texts.str.contains(p) for label, p in self.patterns.items()} or everything

    def hidden(self, texts: pl.Series) -> pl.Series:
        """Blot the names out, or "Best Buy" would always be praised."""
        return (
            texts.str.replace_all("|".join(self.patterns.values()), "it")
            if self.patterns
            else texts
        )


def _pattern(name: str, everyday: Container[str]) -> str:
    def spelt(text: str) -> str:
        words = (pl.escape_regex(word) for word in text.split())
        body = re.sub("['\u2019]", "['\u2019]", r"[\s-]+".join(words))
        return r"\b" * text[0].isalnum() + body + r"\b" * text[-1].isalnum()

    if name.lower() in everyday and not name.islower():
        return f"{spelt(name)}|{spelt(name.upper())}"
    return f"(?i:{spelt(name)})"

"""Making docs/api.md from the docstrings."""

from collections.abc import Iterator
from pathlib import Path

import griffe

import affectkg

ROOT = Path(__file__).parent.parent
PAGE = ROOT / "docs/api.md"
STORE_METHODS = {
    "Making lexicons": "expand expand_again propagate translate import_lexicon grow",
    "Words": "rate explain",
    "Texts": "score score_pandas score_each scorer track",
    "Measuring and correcting": "evaluate evaluation audit suggest review review_file reviews diff "
    "diff_again rollback",
    "RDF and other formats": "query graph validate export publish",
    "The store": "list versions built_in_models rename remove backup restore close",
}
"""The methods that are promised to users. The others serve the command line and the workbench."""
_NOT_AT_THE_TOP = [
    "core.table.Table",
    "integrations.sklearn.AffectFeatures",
    "integrations.spacy.make_component",
]
_PROMISED_MEMBERS = {
    "Explanation": "lexicon asked entry basis notes text table as_dict",
    "Finding": "code subject message term dimension is_fault",
    "Scorer": "__call__ explain explain_sentences table",
    "Tracking": "report period lexicon signs weights table drivers chart success summary brands "
    "periods as_report save_chart sentences sentences_behind",
    "Version": "name number created dimensions entries triples content_hash former_hash",
}
"""Other classes promise each member that has a docstring."""
_LINE_LENGTH = 96
_INTRODUCTION = """# API reference

`make docs` makes this page from the docstrings. [Python](python.md) is the guide. What is not
listed here may change in any release.
"""


def reference() -> str:
    """Give the whole page."""
    package = griffe.load("affectkg", search_paths=[ROOT], docstring_parser="google")
    store = package["Store"]
    blocks = [_INTRODUCTION.strip(), "## Store", *_described(store, store.all_members["__init__"])]
    for heading, names in STORE_METHODS.items():
        blocks.append(f"## {heading}")
        for name in names.split():
            blocks += [f"### Store.{name}", *_described(store.all_members[name])]

    names = [name for name in affectkg.__all__ if name not in ("Store", "__version__")]
    others = [package[name] for name in names + _NOT_AT_THE_TOP]
    blocks.append("## Results, errors and other classes")
    for member in others:
        if member.is_class:
            blocks += [f"### {member.name}", *_described(member), _member_table(member)]
    blocks.append("## Functions")
    for member in others:
        if member.is_function:
            blocks += [f"### {member.name}", *_described(member)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _described(member: griffe.Object, constructor: griffe.Function | None = None) -> Iterator[str]:
    """Give a call's signature, and each part of its docstring."""
    if called := member if member.is_function else constructor:
        yield f"```text\n{_signature(member.name, called)}\n```"
    for section in member.docstring.parsed:
        if section.kind is griffe.DocstringSectionKind.text:
            yield _with_examples_fenced(section.value)
        elif section.kind is griffe.DocstringSectionKind.parameters:
            yield _table("Argument", {one.name: one.description for one in section.value})
        elif section.kind is griffe.DocstringSectionKind.attributes:
            yield _table("Attribute", {one.name: one.description for one in section.value})
        elif section.kind is griffe.DocstringSectionKind.raises:
            yield _table("Raises", {str(one.annotation): one.description for one in section.value})
        elif section.kind is griffe.DocstringSectionKind.returns:
            yield "Returns: " + " ".join(one.description for one in section.value)
        else:
            raise ValueError(f"{member.path} has a section that is not shown: {section.kind}")


def _signature(name: str, function: griffe.Function, *, width: float = _LINE_LENGTH) -> str:
    parts = []
    for parameter in function.parameters:
        if parameter.kind is griffe.ParameterKind.keyword_only and "*" not in parts:
            parts.append("*")
        if parameter.kind is griffe.ParameterKind.var_positional:
            parts.append(f"*{parameter.name}")
        elif parameter.name not in ("self", "cls"):
            default = "" if parameter.default is None else f"={parameter.default}"
            parts.append(parameter.name + default)
    returns = str(function.returns)
    ending = "" if returns == "None" else f" -> {returns}"
    lines = [f"{name}("]
    for position, part in enumerate(parts, start=1):
        piece = part if position == len(parts) else f"{part}, "
        if len(lines[-1] + piece) > width:
            lines[-1] = lines[-1].rstrip()
            lines.append("    ")
        lines[-1] += piece
    return "\n".join(lines) + f"){ending}"


def _member_table(owner: griffe.Class) -> str:
    rows = {}
    members = owner.all_members
    documented = [name for name in members if members[name].docstring and name[0] != "_"]
    for name in _PROMISED_MEMBERS.get(owner.name, "").split() or documented:
        member = members[name]
        meaning = member.docstring.value
        if member.is_function:
            rows[_signature(name, member, width=float("inf"))] = meaning.partition("\n\n")[0]
        elif member.annotation is not None:
            rows[f"{name}: {member.annotation}"] = meaning
    return _table("Member", rows) if rows else ""


def _table(heading: str, rows: dict[str, str]) -> str:
    lines = [f"| {heading} | Meaning |", "|---|---|"]
    lines += [f"| `{_cell(name)}` | {_cell(meaning)} |" for name, meaning in rows.items()]
    return "\n".join(lines)


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", r"\|")


def _with_examples_fenced(text: str) -> str:
    paragraphs = text.split("\n\n")
    return "\n\n".join(f"```pycon\n{one}\n```" if one[:3] == ">>>" else one for one in paragraphs)


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")

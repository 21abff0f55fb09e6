"""The menu from which a form's lexicon is chosen."""

from dataclasses import dataclass
from typing import Self

from affectkg.web.request_context import RequestContext


@dataclass(frozen=True)
class LexiconMenu:
    """What the macro `lexicon_menu` of forms.html shows."""

    chosen: str
    stored: list[str]
    built_in: dict[str, str]
    """The titles of the models that have not been grown yet, by name. The public gets none."""

    @classmethod
    def of(cls, context: RequestContext, asked: str) -> Self:
        """List the lexicons. Unless one is asked for, the newest is chosen."""
        state = context.store.state()
        current = state.current
        models = context.store.describe_models() if context.client.is_local else []
        built_in = {model.name: model.title for model in models if model.name not in current}
        stored = sorted(current)
        if asked and asked not in (*stored, *built_in):  # such as an earlier version
            stored.append(asked)
        return cls(asked or state.newest_name or "sentiment", stored, built_in)

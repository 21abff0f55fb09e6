"""The spaCy component `affectkg`.

Through an entry point, spaCy imports this module for every pipeline, whether or not that has the
component. So it loads nothing else until one does.
"""

from typing import Any

from spacy.language import Language

from affectkg.errors import InputError


@Language.factory("affectkg")
def make_component(
    nlp: Language,
    name: str,
    lexicon: str = "sentiment",
    store: str | None = None,
    extension: str = "affect",
    sentences: bool = True,
    mode: str | None = None,
    language: str | None = None,
    reasoning: bool | None = None,
    lemmas: bool = True,
    rules: bool = True,
    skip_quotes: bool = False,
    grammar: list[str] | str | None = None,
    encoder: str | None = None,
) -> Any:
    """Make the component. All arguments after `name` are the keys of its `config`.

    Args:
        nlp: The pipeline.
        name: The component's name in it.
        lexicon: What to score with: a name, `name@number`, or a built-in model.
        store: The store's folder or address, if it is not the default one.
        extension: The attribute that has the results, as in `doc._.affect`.
        sentences: Score a document's sentences along with it, and not only when they are asked for.
        mode: `lexical`, `syntactic` or `contextual`. By default, the lexicon decides.
        language: The texts' language, if it is not the lexicon's.
        reasoning: Rate words that the lexicon lacks. By default, if contextual or topical.
        lemmas: Match inflected forms.
        rules: Apply negation, modifiers and contrast.
        skip_quotes: Leave out what is in quotation marks.
        grammar: One or several grammar files, or languages of built-in ones.
        encoder: A transformers model that chooses senses in the contextual mode.
    """
    from affectkg.integrations.spacy.component import AffectComponent
    from affectkg.integrations.spacy.pipeline_scorer import PipelineScorer
    from affectkg.scoring.options import ScoringOptions

    options = ScoringOptions.from_arguments(locals())
    for other_name, other in nlp.components:
        if isinstance(other, AffectComponent) and other.extension == extension:
            raise InputError(
                f"The component {other_name!r} already sets doc._.{extension}. Give {name!r} "
                f'another attribute, as with config={{"extension": "{extension}_2"}}.'
            )
    scorer = PipelineScorer(lexicon, store, options)
    return AffectComponent(name, scorer, extension=extension, sentences=sentences)

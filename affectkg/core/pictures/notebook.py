"""A word's picture as one piece of HTML that needs nothing else."""

from html import escape

from affectkg._support.fragments import with_style
from affectkg.core.evidence import EntryEvidence
from affectkg.core.pictures.word_picture import STYLE_SHEET, WordPicture


def notebook_html(evidence: EntryEvidence) -> str:
    """Draw the word's values and then its senses, with the style sheet inside."""
    picture = WordPicture(evidence)
    notes = "".join(f"<p>{escape(text)}</p>" for text in (f"{evidence.heading}.", *evidence.notes))
    sections = [picture.word_value(dimension, value) for dimension, value in picture.values]
    sections += [picture.sense(term, sense) for term, sense in picture.senses]
    body = "".join(f"<section>{section}</section>" for section in sections)
    return with_style(f'<div class="explanation standalone">{notes}{body}</div>', STYLE_SHEET)

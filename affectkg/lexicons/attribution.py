"""A creator and a licence, as users give them."""

import re
import unicodedata

from affectkg.errors import InputError
from affectkg.rdf.attribution import Attribution, is_iri

_LONGEST_CREATOR = 300
_NOT_TEXT = ("Cc", "Cs")  # control characters, and bytes that were not UTF-8
_CREATIVE_COMMONS = {
    f"CC-{terms.upper()}-{version}": f"https://creativecommons.org/licenses/{terms}/{version}/"
    for terms in ("by", "by-sa", "by-nd", "by-nc", "by-nc-sa", "by-nc-nd")
    for version in ("2.0", "2.5", "3.0", "4.0")
}
_LISTED_BY_SPDX = (
    "MIT",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "GPL-2.0",
    "GPL-3.0",
    "LGPL-3.0",
    "MPL-2.0",
    "Unlicense",
)
_LICENCES = {
    **_CREATIVE_COMMONS,
    **dict.fromkeys(("CC0", "CC0-1.0"), "https://creativecommons.org/publicdomain/zero/1.0/"),
    "ODbL-1.0": "https://opendatacommons.org/licenses/odbl/1-0/",
    "ODC-By-1.0": "https://opendatacommons.org/licenses/by/1-0/",
    "PDDL-1.0": "https://opendatacommons.org/licenses/pddl/1-0/",
    **{name: f"https://spdx.org/licenses/{name}" for name in _LISTED_BY_SPDX},
}


def requested_attribution(creator: str | None, licence: str | None) -> Attribution:
    """Check `--creator` and `--licence`. What is None will be inherited."""
    return Attribution(
        creator=creator and _checked_creator(creator),
        licence=licence and _licence_iri(licence.strip()),
    )


def _checked_creator(typed: str) -> str:
    creator = " ".join(typed.split())
    if len(creator) > _LONGEST_CREATOR:
        raise InputError(f"Name the creator in at most {_LONGEST_CREATOR} characters.")
    if any(unicodedata.category(character) in _NOT_TEXT for character in creator):
        raise InputError(f"The creator {creator!r} has characters that are not text. Remove them.")
    return creator


def _licence_iri(typed: str) -> str:
    if is_iri(typed):
        return typed
    spelling = re.sub(r"[\s_-]+", "-", typed).lower()
    for name, iri in _LICENCES.items():
        if name.lower() == spelling:
            return iri
    raise InputError(
        f"The licence {typed!r} is not known. Give it by its address, or by a name with its "
        "version, such as CC-BY-4.0, CC-BY-SA-4.0, CC0-1.0, ODbL-1.0, Apache-2.0 or MIT."
    )

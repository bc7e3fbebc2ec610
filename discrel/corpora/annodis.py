"""French natural examples: the four ANNODIS relations that Braud and Denis used."""

from collections.abc import Iterator

from discrel.corpora.annotated import Link
from discrel.corpora.disrpt import read_rels
from discrel.corpora.sources import SOURCES

RELATION_OF = {
    "contrast": "contrast",
    "result": "result",
    "continuation": "continuation",
    "explanation": "explanation",
    "explanation*": "explanation",
}
# Any label that is not listed here is `other`. ANNODIS counts an example as an elaboration.
AMONG_EIGHT = RELATION_OF | {"elaboration": "detail", "narration": "sequence"}


def annodis_links() -> Iterator[Link]:
    """Yield every annotated relation of the three splits."""
    for path in SOURCES["annodis"].glob("*.rels"):
        yield from read_rels(path)

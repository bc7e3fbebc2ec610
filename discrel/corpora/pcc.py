"""The Potsdam Commentary Corpus's layer in the Penn Discourse Treebank's style: German newspaper opinion."""

import pandas as pd

from discrel.corpora.pdtb import relation_of
from discrel.corpora.sources import SOURCES


def pcc_pairs() -> pd.DataFrame:
    """Return the relations that no words mark. Each joins two adjacent sentences, which are tokenised.

    The external argument is the PDTB's first, and in these rows it also comes first in the text. So a sense
    has the same direction as in English: the right sentence of a `Reason` gives the reason.
    """
    (path,) = SOURCES["pcc"].glob("*.tsv")
    rows = pd.read_csv(path, sep="\t", dtype="str", keep_default_na=False)
    rows = rows[rows["Type"].isin(["implicit", "EntRel", "NoRel"])]
    documents = rows["File"].str.removesuffix(".xml")
    return pd.DataFrame(
        {
            "id": documents + ":" + rows["Relation ID"],
            "doc": documents,
            "left": rows["External argument"],
            "right": rows["Internal argument"],
            "relation": rows["PDTB3 sense"].map(relation_of),
            "rel_type": rows["Type"].str.lower(),
        }
    )

"""How much of a text the miner read, and what its limits made it skip."""

from dataclasses import dataclass

from discrel.text.paragraphs import LONGEST_PARAGRAPH

# The patterns take quadratic time in a sentence's length.
LONGEST_SENTENCE = 5_000
# Edited prose gives a candidate for every 100 to 400 words.
MOST_WORDS_FOR_ONE = 4_000


@dataclass
class Coverage:
    """The miner's running counts."""

    words: int = 0
    long_sentences: int = 0
    skipped_words: int = 0
    """The words of the long sentences."""
    cuts: int = 0
    """The places where a giant paragraph was cut."""
    candidates: int = 0

    def add(self, other: "Coverage") -> None:
        """Add the counts of another part of the text."""
        for name, count in vars(other).items():
            setattr(self, name, getattr(self, name) + count)

    @property
    def low_yield(self) -> str | None:
        """Return a warning if the text gave far fewer candidates than usual."""
        if self.candidates > self.words // MOST_WORDS_FOR_ONE:
            return None
        return (
            f"The yield is far below the usual: {self.candidates:,} candidates in {self.words:,} words. "
            "Check the language, and that the text is in whole sentences and paragraphs."
        )

    @property
    def skipped(self) -> str:
        """Return a report with a sentence for each limit that the text met."""
        sentences = []
        if self.long_sentences:
            sentences.append(
                f"Skipped {self.skipped_words:,} words, in {self.long_sentences:,} stretches of over "
                f"{LONGEST_SENTENCE:,} characters without a sentence break."
            )
        if self.cuts:
            sentences.append(
                f"Paragraphs of over {LONGEST_PARAGRAPH:,} characters were cut at {self.cuts:,} places, "
                "which no example crosses."
            )
        return " ".join(sentences)

"""How much of a text the miner read, and what its limits made it skip."""

from dataclasses import dataclass

from discrel.text.paragraphs import LONGEST_PARAGRAPH

# The patterns take quadratic time in a sentence's length.
LONGEST_SENTENCE = 5_000
# Edited prose gives a candidate for every 100 to 400 words.
MOST_WORDS_FOR_ONE = 4_000


@dataclass
class Coverage:
    words: int = 0
    long_sentences: int = 0
    skipped_words: int = 0
    cuts: int = 0
    candidates: int = 0

    def add(self, other: "Coverage") -> None:
        for name, count in vars(other).items():
            setattr(self, name, getattr(self, name) + count)

    @property
    def low_yield(self) -> str:
        if self.candidates > self.words // MOST_WORDS_FOR_ONE:
            return ""
        return (
            f"The yield is far below the usual: {self.candidates:,} candidates in {self.words:,} words. "
            "Check the language, and that the text is in whole sentences and paragraphs."
        )

    @property
    def skipped(self) -> str:
        """A sentence for each limit that the text met."""
        sentences = {
            f"Skipped {self.skipped_words:,} words, in {self.long_sentences:,} stretches of over "
            f"{LONGEST_SENTENCE:,} characters without a sentence break.": self.long_sentences,
            f"Paragraphs of over {LONGEST_PARAGRAPH:,} characters were cut at {self.cuts:,} places, "
            "which no example crosses.": self.cuts,
        }
        return " ".join(sentence for sentence, count in sentences.items() if count)

"""Work on several chapters at a time, and say how far that has come."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from threading import Lock

from joblib import Parallel, cpu_count, delayed

from discrel.runner.chapters import Chapter


def one_by_one(chapters: Sequence[Chapter], work: Callable[[Chapter], None]) -> None:
    """Do the work for each chapter, in their order."""
    for number, chapter in enumerate(chapters, start=1):
        _work_aloud(work, chapter, f"[{number}/{len(chapters)}]")


def in_two_lanes(chapters: Sequence[Chapter], work: Callable[[Chapter], None]) -> None:
    """Do the work for two chapters at a time, if there are two cores.

    The lanes start from different languages, or both would compute what a language's chapters share.
    So one takes from the front of a queue, where the first language is, and the other from its back.
    """
    first_language = chapters[0].languages[0]
    front = [chapter for chapter in chapters if chapter.languages[0] == first_language]
    back = [chapter for chapter in chapters if chapter.languages[0] != first_language]
    waiting = deque([*front, *reversed(back)])
    lock = Lock()

    def lane(take: Callable[[], Chapter]) -> None:
        try:
            while True:
                with lock:
                    if not waiting:
                        return
                    chapter = take()
                    number = len(chapters) - len(waiting)
                _work_aloud(work, chapter, f"[{number}/{len(chapters)}]")
        finally:
            # After a failure, the other lane starts nothing more.
            with lock:
                waiting.clear()

    ends = [waiting.popleft, waiting.pop] if cpu_count() > 1 else [waiting.popleft]
    Parallel(len(ends), prefer="threads")(delayed(lane)(take) for take in ends)


def _work_aloud(work: Callable[[Chapter], None], chapter: Chapter, position: str) -> None:
    # A line goes out in one piece with its end, so that two lanes do not mix theirs.
    print(f"{position} {chapter.name}\n", end="", flush=True)
    started = time.monotonic()
    work(chapter)
    seconds = time.monotonic() - started
    print(f"{position} {chapter.name}: done in {seconds:.0f} s\n", end="", flush=True)

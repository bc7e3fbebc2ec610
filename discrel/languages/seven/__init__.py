"""The connective files that mine the seven relations of running text, one for each language."""

from pathlib import Path

SEVEN_CONNECTIVES = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.yml"))}

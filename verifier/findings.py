from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    """Something that is wrong. `kind` is for programs, `text` is for people, and `turn` is set if one is to blame."""

    kind: str
    text: str
    turn: int | None = None

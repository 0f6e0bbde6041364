"""Generate, solve and verify Quantum Go Fish puzzles."""

from pathlib import Path as _Path

# In a checkout, generator/, verifier/, encodings/ and puzzles/ lie beside this package instead of inside it.
if not (_Path(__file__).parent / "generator").is_dir():
    __path__.append(str(_Path(__file__).parent.parent))

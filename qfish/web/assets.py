"""The pictures, styles and scripts, and how the offline page carries them."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterator
from pathlib import Path

from qfish.game.names import MODULE_FISH

STATIC = Path(__file__).parent / "static"
TEMPLATES = Path(__file__).parent / "templates"
PLAYER_STYLES = ("base", "fish", "turns", "module", "player", "grids", "print")

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([a-z-]+)\.js";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def pictures(address_of: Callable[[str], str]) -> dict[str, str]:
    """Where each of the module's fish is drawn. The empty name has the picture for any other."""
    files = {fish: fish.replace(" ", "-") for fish in MODULE_FISH} | {"": "unknown"}
    return {fish: address_of(f"fish/{file}.svg") for fish, file in files.items()}


def embedded_picture(file: str) -> str:
    return "data:image/svg+xml;base64," + b64encode((STATIC / file).read_bytes()).decode()


def joined_styles(names: tuple[str, ...]) -> str:
    return "\n".join(_text(f"css/{name}.css") for name in names)


def joined_script(entry: str) -> str:
    """A module after all that it imports, as one script, since a file cannot import from inside itself.

    So the modules use only named imports from their own folder, and no top-level name twice.
    """
    taken: set[str] = set()

    def in_order(name: str) -> Iterator[str]:
        if name not in taken:
            taken.add(name)
            source = _text(f"js/{name}.js")
            for imported in _IMPORT.findall(source):
                yield from in_order(imported)
            yield _EXPORT.sub("", _IMPORT.sub("", source))

    return "\n".join(in_order(entry))


def _text(file: str) -> str:
    return (STATIC / file).read_text(encoding="utf-8")

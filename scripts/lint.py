"""Run ruff, strict mypy and the import-layer check: `python scripts/lint.py`.

mypy and import-linter cannot follow a package that is spread over five folders, so they get a copy that is laid out
like the wheel.
"""

import ast
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OUTER_FOLDERS = ("generator", "verifier", "encodings", "puzzles")
MYPY = ("-m", "mypy", "--cache-dir", str(ROOT / ".mypy_cache"), "qfish", "scripts", "benchmarks")
LAYERS = ("-c", "from importlinter.cli import lint_imports_command as run; run(['--no-cache'])")


def lay_out_like_the_wheel(target: Path) -> None:
    junk = shutil.ignore_patterns("__pycache__")
    for folder in ("qfish", "scripts", "benchmarks"):
        shutil.copytree(ROOT / folder, target / folder, ignore=junk)
    for folder in OUTER_FOLDERS:
        shutil.copytree(ROOT / folder, target / "qfish" / folder, ignore=junk)
    for source in list((target / "qfish").rglob("*.py")):
        (source.parent / "__init__.py").touch()
    shutil.copy(ROOT / "pyproject.toml", target)


def facade_imports(package: Path) -> list[str]:
    """Where the package imports its own facade, which import-linter cannot forbid without forbidding all of it."""
    return [
        f"{source.relative_to(package)}:{node.lineno} imports the qfish facade"
        for source in package.rglob("*.py")
        for node in ast.walk(ast.parse(source.read_bytes()))
        if (isinstance(node, ast.ImportFrom) and node.module == "qfish")
        or (isinstance(node, ast.Import) and any(alias.name == "qfish" for alias in node.names))
    ]


def passes(folder: Path, *arguments: str) -> bool:
    return subprocess.run([sys.executable, *arguments], cwd=folder).returncode == 0


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        copy = Path(name)
        lay_out_like_the_wheel(copy)
        faults = facade_imports(copy / "qfish")
        for fault in faults:
            print(fault)
        results = [
            passes(ROOT, "-m", "ruff", "check", "."),
            passes(ROOT, "-m", "ruff", "format", "--check", "."),
            passes(copy, *MYPY),
            passes(copy, *LAYERS),
        ]
    return int(bool(faults) or not all(results))


if __name__ == "__main__":
    sys.exit(main())

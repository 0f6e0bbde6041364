"""Install qfish from a wheel and from the last commit, outside the checkout, and use it."""

import json
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INSTALLED_FILES = "import importlib.metadata as m, json; print(json.dumps([f.parts for f in m.files('qfish')]))"


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        venv.create(folder / "env", with_pip=True)
        scripts = folder / "env" / ("Scripts" if sys.platform == "win32" else "bin")

        def run(program: str, *arguments: object) -> str:
            command = [str(scripts / program), *map(str, arguments)]
            return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout

        run("pip", "wheel", "--quiet", "--no-deps", ROOT)
        for source in (next(folder.glob("qfish-*.whl")), f"git+{ROOT.as_uri()}"):
            run("pip", "install", "--quiet", source)
            run("qfish", "generate", "-n", 5, "--jobs", 2, "-o", "pack.jsonl", "--force")
            run("qfish", "solve", "pack.jsonl", "easy-1")
            run("qfish", "page", "learn", "-o", "page.html")
            run("qfish", "classic", "simulate")
            tops = {parts[0] for parts in json.loads(run("python", "-c", INSTALLED_FILES))}
            if strays := {top for top in tops - {"qfish", ".."} if not top.endswith(".dist-info")}:
                sys.exit(f"{source} also installs {', '.join(sorted(strays))}")
            run("pip", "uninstall", "--quiet", "--yes", "qfish")
            print(f"{source} installs and works")


if __name__ == "__main__":
    main()

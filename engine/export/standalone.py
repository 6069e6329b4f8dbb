"""detect.py as one file that needs no insulite: with the source of all that it takes from the package copied in."""

import ast
import inspect
from functools import cache
from importlib import import_module

from insulite.engine.export import detect

# The first two serve only as annotations there.
STAND_INS = {"Card": "Any", "Parts": "Any", "InputError": "ValueError"}


@cache
def _parsed(module: str) -> tuple[str, list[ast.stmt]]:
    source = inspect.getsource(import_module(module))
    return source, ast.parse(source).body


def _defined(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.Assign):
        return {node.id for target in statement.targets for node in ast.walk(target) if isinstance(node, ast.Name)}
    return {statement.name} if isinstance(statement, ast.FunctionDef | ast.ClassDef) else set()


class _Bundle:
    def __init__(self) -> None:
        self.imports: dict[str, set[str]] = {}  # by the start of the statement
        self.pieces: dict[tuple[str, int], str] = {}  # each after those that it needs
        self._owners: dict[str, str] = {}

    def take(self, module: str, name: str) -> None:
        """Adds what `name` is in `module`, with all that it refers to."""
        source, statements = _parsed(module)
        for statement in statements:
            if isinstance(statement, ast.Import | ast.ImportFrom):
                origin = getattr(statement, "module", "")
                for alias in (alias for alias in statement.names if (alias.asname or alias.name) == name):
                    if name in STAND_INS:
                        self.pieces["", hash(name)] = f"{name} = {STAND_INS[name]}"
                    elif origin.startswith("insulite"):
                        self.take(origin, name)
                    else:
                        start = f"from {origin} import " if origin else f"import {ast.unparse(alias)}"
                        self.imports.setdefault(start, set()).update([name] if origin else [])
            elif name in _defined(statement) and name not in self._owners:
                self._owners |= dict.fromkeys(_defined(statement), module)
                for used in dict.fromkeys(node.id for node in ast.walk(statement) if isinstance(node, ast.Name)):
                    self.take(module, used)
                lines = source.splitlines()[statement.lineno - 1 : statement.end_lineno]
                self.pieces[module, statement.lineno] = "\n".join(lines)
            elif name in _defined(statement):
                assert self._owners[name] == module, f"{name} means two things"


def standalone_source() -> str:
    """The text of the file."""
    bundle = _Bundle()
    bundle.take(detect.__name__, "main")
    imports = sorted(start + ", ".join(sorted(names)) for start, names in bundle.imports.items())
    constants = [piece for piece in bundle.pieces.values() if not piece.startswith(("def ", "class "))]
    code = [piece for piece in bundle.pieces.values() if piece not in constants]
    head = "\n\n".join(
        [f'"""{detect.__doc__}"""', "from __future__ import annotations", "\n".join(imports), "\n".join(constants)]
    )
    return "\n\n\n".join([head, *code, 'if __name__ == "__main__":\n    sys.exit(main())\n'])

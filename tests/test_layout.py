import ast
import subprocess
import sys

import pytest
from support import ROOT

PACKAGES = {"detectors", "losses", "compress", "data", "engine", "tools"}
MAY_IMPORT = {"detectors": set(), "losses": {"detectors"}, "compress": {"detectors"}, "data": {"detectors"}}


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_packages_import_only_downwards(package):
    imported = set()
    for path in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name.removeprefix("insulite.").split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module.removeprefix("insulite.").split(".")[0])
    assert imported & PACKAGES <= MAY_IMPORT[package] | {package}


def test_help_and_a_typo_need_no_torch():
    script = (
        "import sys, insulite; from insulite.engine.cli import main\n"
        "assert main('pipeline', ['--cfg', 'demo', '--epoch', '3']) == 2\n"
        "try: main('train', ['--help'])\n"
        "finally: print('torch' in sys.modules)"
    )
    result = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0
    assert "--optimizer.lr" in result.stdout
    assert result.stdout.endswith("False\n")
    assert "did you mean 'epochs'" in result.stderr

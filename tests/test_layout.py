import ast
import re
import subprocess
import sys

import pytest
from support import ROOT

PACKAGES = {"detectors", "losses", "compress", "data", "engine", "tools"}
MAY_IMPORT = {"detectors": set(), "losses": {"detectors"}, "compress": {"detectors", "losses"}, "data": {"detectors"}}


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


def test_threads_start_in_one_place_only():
    """Any other could start an OpenMP team, which slows every later step."""
    sources = [path for package in PACKAGES - {"tools"} for path in (ROOT / package).rglob("*.py")]
    assert len(sources) > 100
    assert not [path for path in sources if re.search(r"ThreadPoolExecutor|Thread\(", path.read_text(encoding="utf-8"))]


def test_inference_does_not_import_training():
    script = "import sys, insulite; insulite.load(); print([name for name in sys.modules if 'engine.training' in name])"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True).stdout == "[]\n"

import builtins
import subprocess
import sys

import tidyreg


def test_import_loads_nothing_slow():
    code = "import sys, tidyreg; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    slow = {"plotnine", "matplotlib", "statsmodels", "scipy.stats", "formulaic"}
    assert "tidyreg" in loaded.split()
    assert not slow & set(loaded.split())


def test_public_names_hide_no_builtin_and_have_help():
    assert not set(tidyreg.__all__) & set(dir(builtins))
    assert len(set(tidyreg.__all__)) == len(tidyreg.__all__)
    assert [name for name in tidyreg.__all__ if not getattr(tidyreg, name).__doc__] == []

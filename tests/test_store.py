"""`Store` as a whole. Each feature's methods are tested in its own folder."""

import subprocess
import sys
from collections import Counter

from affectkg import Store


def test_no_service_hides_a_method_of_another():
    services = [service for service in Store.__mro__ if service is not object]
    names = Counter(name for service in services for name in vars(service))
    assert [name for name, count in names.items() if count > 1 and name[:2] != "__"] == []


def test_the_store_and_the_commands_import_no_heavy_library():
    script = "import sys, affectkg.cli, affectkg.store; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"jinja2", "numpy", "polars", "rdflib", "requests", "scipy"} & set(loaded)

import subprocess
import sys


def test_a_deferred_module_is_imported_when_it_is_used():
    code = """
from otbrun.output.figures.hurry import hurry
hurry()
import sys, matplotlib.dates
assert "dateutil.rrule" not in sys.modules
from matplotlib.dates import DateFormatter
assert matplotlib.dates.DateFormatter is DateFormatter
"""
    subprocess.run([sys.executable, "-c", code], check=True)

import subprocess
import sys

# NumPy's own threads are made anew in a fork, so they are left out of the count.
SCRIPT = """
import sys, numpy, psutil
before = psutil.Process().num_threads()
from sourcebook.orchestration.preload import preload
preload()
print(psutil.Process().num_threads() - before, "onnxruntime" in sys.modules)
"""


def test_what_is_loaded_before_the_fork_starts_no_thread_and_leaves_the_home_alone(home):
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("0 False\n", "")
    assert not list(home.glob("*"))

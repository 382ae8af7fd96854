import signal
from concurrent.futures import Executor


def process_pool(size: int) -> Executor:
    """Fresh processes, since a fork is unsafe beside threads. They leave Ctrl-C to their parent."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    return ProcessPoolExecutor(size, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN))

"""Fresh processes, so that no run inherits the caches or the heap of another."""

from concurrent.futures import ProcessPoolExecutor


def workers(at_a_time: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(at_a_time, max_tasks_per_child=1)

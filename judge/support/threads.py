"""Running a function over many items on a few threads."""

import threading
from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def for_each(work: Callable[[T], object], items: Iterable[T], threads: int) -> None:
    """Take items in order and only as needed. The first error stops the rest and is raised."""
    remaining = iter(items)
    lock = threading.Lock()
    errors: list[BaseException] = []

    def serve() -> None:
        try:
            while not errors:
                with lock:
                    try:
                        item = next(remaining)
                    except StopIteration:
                        return
                work(item)
        except BaseException as error:
            errors.append(error)

    if threads == 1:
        serve()
    else:
        workers = [threading.Thread(target=serve, daemon=True) for _ in range(threads)]
        try:
            for worker in workers:
                worker.start()
            for worker in workers:
                worker.join()
        except BaseException as interruption:
            errors.insert(0, interruption)
    if errors:
        raise errors[0]


def map_in_order(work: Callable[[T], R], items: Iterable[T], threads: int) -> list[R]:
    results: dict[int, R] = {}

    def keep(numbered: tuple[int, T]) -> None:
        results[numbered[0]] = work(numbered[1])

    for_each(keep, enumerate(items), threads)
    return [results[index] for index in range(len(results))]

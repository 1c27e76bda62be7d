"""A small cache that is safe between threads. Nothing depends on it for correctness."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Memory(Generic[Key, Value]):
    """Forgets what was put longest ago."""

    def __init__(self, size: int) -> None:
        self._size, self._lock = size, threading.Lock()
        self._making = threading.Lock()
        self._values: OrderedDict[Key, Value] = OrderedDict()

    def get(self, key: Key) -> Value | None:
        return self._values.get(key)

    def recall(self, key: Key, make: Callable[[], Value]) -> Value:
        """Makes it if it is not here. When many threads ask at once, one does the work."""
        if (known := self.get(key)) is not None:
            return known
        with self._making:
            known = self.get(key)
            return self.put(key, make()) if known is None else known

    def put(self, key: Key, value: Value) -> Value:
        with self._lock:
            self._values[key] = value
            self._values.move_to_end(key)
            if len(self._values) > self._size:
                self._values.popitem(last=False)
        return value

"""The games by their keys, so that a stored setup can be read back. `engine.games` fills it."""

from typing import Any

REGISTERED: dict[str, Any] = {}

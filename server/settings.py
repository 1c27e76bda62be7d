"""Where programs that call `create_app` find its `Settings`."""

from server.runtime.settings import Settings, StartupError

__all__ = ["Settings", "StartupError"]

"""Settings from the environment, and the data folder with its secret key."""

import os
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import platformdirs
from flask import current_app

SHORTEST_KEY = 16


class StartupError(Exception):
    """The server cannot start. The message names the cause and the fix."""


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    database_url: str = ""
    secret_key: str = ""
    public_url: str = ""
    listening: tuple[str, int] | None = None

    @staticmethod
    def from_environment(environment: Mapping[str, str] = os.environ) -> "Settings":
        def setting(name: str) -> str:
            return environment.get(f"ODDSMITH_{name}", "").strip()

        data_dir = setting("DATA_DIR") or platformdirs.user_data_dir("oddsmith", appauthor=False)
        return Settings(
            Path(data_dir).expanduser().absolute(),
            setting("DATABASE_URL"),
            setting("SECRET_KEY"),
            setting("PUBLIC_URL").rstrip("/"),
        )

    def make_data_dir(self) -> Path:
        try:
            self.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise self._unusable(error) from error
        return self.data_dir

    def load_secret_key(self) -> str:
        """The configured key, else the one in the data folder, which is made on first use."""
        if self.secret_key:
            return self.secret_key
        path = self.make_data_dir() / "secret-key"
        try:
            if not path.exists():
                with open(path, "a", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                    file.write(secrets.token_hex(32) + "\n")
            # Two servers that start together may both append a line. Both then read the first.
            key = path.read_text(errors="replace").partition("\n")[0].strip()
        except OSError as error:
            raise self._unusable(error) from error
        if len(key) < SHORTEST_KEY:
            raise StartupError(f"The secret key in {path} is damaged. Restore it, or delete it to make a new one.")
        return key

    def _unusable(self, error: OSError) -> StartupError:
        return StartupError(
            f"Cannot use the data folder {self.data_dir}: {error.strerror}. "
            "Set ODDSMITH_DATA_DIR to a folder that you can write to."
        )


def settings() -> Settings:
    found: Settings = current_app.extensions["settings"]
    return found

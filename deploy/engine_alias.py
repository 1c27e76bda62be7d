"""The wheel installs the engine as `oddsmith`, and this file as the `engine` that the server imports.

Both names then lead to the same modules. Only the `oddsmith` command has this file on its path.
"""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

ALIAS = "engine"
INSTALLED = "oddsmith"


class _Aliases(MetaPathFinder, Loader):
    """Asked first, so that no file of the engine is run a second time."""

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name.startswith(f"{ALIAS}.") else None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(INSTALLED + module.__name__.removeprefix(ALIAS))


def _alias_what_is_loaded() -> None:
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] == INSTALLED:
            sys.modules[ALIAS + name.removeprefix(INSTALLED)] = module


import_module(INSTALLED)
_alias_what_is_loaded()
sys.meta_path.insert(0, _Aliases())

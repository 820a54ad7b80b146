"""Keeps the modules and names of earlier releases importable, with a DeprecationWarning.

Each package has one table, `moved.MOVED`, from an old path to the current one. A path is a module
(`tables.live.path`, which covers any modules inside it), a name in a module
(`tables.fuse:Fuse`) or an attribute of a class (`tables.limits:Pace.keep`).
"""

import sys
import warnings
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import reduce
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType


def forward(moved: Mapping[str, str]) -> None:
    """Call it from the package's `__init__`, before any of its other modules is imported."""
    sys.meta_path.insert(0, _Finder(moved))


def _warn(old: str, new: str) -> None:
    warnings.warn(f"{old} has moved to {new}.", DeprecationWarning, stacklevel=3)


class _Finder(MetaPathFinder):
    def __init__(self, moved: Mapping[str, str]) -> None:
        self._modules = {old: new for old, new in moved.items() if ":" not in old}
        # By the module that now stands where the name was.
        self._names: dict[str, dict[str, str]] = defaultdict(dict)
        for old in moved.keys() - self._modules.keys():
            module, _, name = old.partition(":")
            self._names[self._current(module)][name] = moved[old]

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if (current := self._current(fullname)) != fullname:
            return ModuleSpec(fullname, _AliasLoader(current))
        if fullname in self._names and (spec := PathFinder.find_spec(fullname, path)):
            spec.loader = _OldNamesLoader(fullname, str(spec.origin), self._names[fullname])
            return spec
        return None

    def _current(self, module: str) -> str:
        if module in self._modules:
            return self._modules[module]
        package, dot, name = module.rpartition(".")
        return self._current(package) + dot + name if package else module


class _AliasLoader(Loader):
    """Gives the current module itself, so that both names share its classes and its state."""

    def __init__(self, current: str) -> None:
        self._current = current

    def exec_module(self, module: ModuleType) -> None:
        _warn(module.__name__, self._current)
        sys.modules[module.__name__] = import_module(self._current)


class _OldNamesLoader(SourceFileLoader):
    """Loads a module as usual, and then makes it and its classes answer to their old names."""

    def __init__(self, fullname: str, path: str, names: Mapping[str, str]) -> None:
        super().__init__(fullname, path)
        self._names = names

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = self._find
        for old, new in self._names.items():
            if "." in old:
                *owner, attribute = new.partition(":")[2].split(".")
                alias = _OldAttribute(old, attribute)
                setattr(reduce(getattr, owner, module), old.rpartition(".")[2], alias)

    def _find(self, name: str) -> object:
        if name not in self._names:
            raise AttributeError(f"module {self.name!r} has no attribute {name!r}")
        _warn(name, self._names[name])
        return resolve_name(self._names[name])


class _OldAttribute:
    def __init__(self, old: str, attribute: str) -> None:
        self._old, self._attribute = old, attribute

    def __get__(self, instance: object, owner: type) -> object:
        _warn(self._old, self._attribute)
        return getattr(owner if instance is None else instance, self._attribute)

"""The one way in which slow or optional parts of the app are loaded on first use."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any


def deferred(name: str) -> Callable[..., Any]:
    """Returns a function that calls `module:function` of this package, importing the module only then."""
    return lambda *arguments, **keywords: resolve_name(f"{__package__}.{name}")(*arguments, **keywords)

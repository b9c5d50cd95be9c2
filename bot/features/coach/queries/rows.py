"""Reading a value that the coach can do without."""

from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

T = TypeVar("T")


@cache
def _adapter(model: type) -> TypeAdapter[Any]:
    return TypeAdapter(model)


def sound(model: type[T], stored: object) -> T | None:
    """The stored value as this model, or None if it is missing or damaged."""
    try:
        value: T = _adapter(model).validate_python(stored)  # type: ignore[arg-type]
    except ValidationError:
        return None
    return value

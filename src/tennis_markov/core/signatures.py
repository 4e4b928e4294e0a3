"""Explain a failure that an argument of the wrong type caused."""

import re
import reprlib
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from inspect import Parameter, formatannotation, signature
from typing import get_type_hints

lazy from typeguard import CollectionCheckStrategy, TypeCheckError, check_type

from tennis_markov.errors import ConvergenceError, InputError


def explains_wrong_types[**Arguments, Result](
    function: Callable[Arguments, Result],
) -> Callable[Arguments, Result]:
    """Turn a failure that an argument of the wrong type caused into an InputError that names it.

    Types are looked at only after a failure, so a good call pays nothing and look-alikes work.
    """

    @wraps(function)
    def checked(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        try:
            return function(*arguments, **named)
        except InputError, ConvergenceError:
            raise
        except Exception:
            _check_arguments(function, arguments, named)
            raise

    return checked


def _check_arguments(
    function: Callable[..., object], arguments: Sequence[object], named: Mapping[str, object]
) -> None:
    try:
        call = signature(function).bind(*arguments, **named)
    except TypeError:
        # Python's own message for a missing or unknown argument is the right one.
        return
    types = get_type_hints(function)
    for name, value in call.arguments.items():
        if name not in types or call.signature.parameters[name].kind == Parameter.VAR_KEYWORD:
            continue
        try:
            check_type(
                value, types[name], collection_check_strategy=CollectionCheckStrategy.ALL_ITEMS
            )
        except TypeCheckError:
            wanted = re.sub(r"\b(?:\w+\.)+", "", formatannotation(types[name]))
            raise InputError(f"{name} must be {wanted}, not {reprlib.repr(value)}") from None

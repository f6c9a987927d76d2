"""Converts scene keys to JSON values. The figure validates the scene."""

import json
from typing import Any

import numpy as np

Json = dict[str, Any]


def to_json_scene(scene: Json) -> Json:
    """`scene` as JSON would return it, without the keys whose value is None."""
    return {
        key: _to_json_value(key, value)
        for key, value in scene.items()
        if value is not None
    }


def _to_json_value(key: str, value: object) -> object:
    try:
        # Much faster than a round trip through text, for large arrays.
        if (
            type(value) is np.ndarray
            and value.dtype.kind in "iuf"
            and np.isfinite(value).all()
        ):
            return value.tolist()
        return json.loads(json.dumps(value, allow_nan=False, default=_to_list))
    except ValueError:
        raise ValueError(f"{key} holds NaN or an infinity.") from None
    except TypeError as error:
        raise TypeError(f"{key} {error}") from None


def _to_list(value: object) -> object:
    # A masked value becomes None, which the figure rejects.
    converted = np.asanyarray(value).tolist()
    if converted is value:
        type_name = type(value).__name__
        raise TypeError(
            f"holds a {type_name}, but must be numbers, text or lists of them."
        )
    return converted

"""Converts `X` and `y`, as arrays or data frames, to scene keys."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .scene import Json

MAX_CLASSES = 12
MAX_VALUES = 5_000_000


def convert_features(X: ArrayLike) -> Json:
    """`points`, and `axes` if the columns have names."""
    # Checked before the conversion, which would be slow or exhaust the memory.
    shape = getattr(X, "shape", ())
    if math.prod(shape) > MAX_VALUES:
        raise ValueError(
            f"X has the shape {shape}, but the limit is {MAX_VALUES:,} values. "
            "Take a sample of the rows."
        )
    values = _to_array("X", X)
    if values.dtype.kind == "c" or values.ndim not in (1, 2):
        raise ValueError(
            "X must be rows of real numbers, but has the shape "
            f"{values.shape} and the dtype {values.dtype}."
        )
    points = _to_finite_floats("X", values)
    names = list(getattr(X, "columns", [getattr(X, "name", None)]))
    has_names = all(isinstance(name, str) for name in names)
    return {
        "points": points[:, None] if points.ndim == 1 else points,
        "axes": names if has_names else None,
    }


def convert_targets(name: str, y: ArrayLike) -> Json:
    """`targets`, from the argument `name`."""
    return {"targets": _to_finite_floats(name, _to_column(name, y))}


def convert_outcomes(y: ArrayLike, learner: object) -> Json:
    """`targets` if `y` is real-valued or `learner` needs them, or else `labels`."""
    values = _to_column("y", y)
    try:
        classes, class_indices = np.unique(values, return_inverse=True)
    except TypeError:
        raise ValueError("y must be all numbers or all strings.") from None
    names = classes.tolist()
    is_float = any(isinstance(name, float) for name in names)
    has_fractions = is_float and any(name % 1 != 0 for name in names)
    is_numeric = all(isinstance(name, (int, float)) for name in names)
    has_many_values = len(names) > MAX_CLASSES
    if (
        learner == "svr"
        or (has_fractions and len(names) > 2)
        or (has_many_values and is_numeric and (is_float or learner in ("ridge", "gp")))
    ):
        return convert_targets("y", values)
    if has_many_values:
        raise ValueError(
            f"y has {len(names)} classes, but the limit is {MAX_CLASSES}. For one "
            f"against the rest, pass y == {names[0]!r}; for regression, targets=y."
        )
    if len(names) < 2:
        return {"labels": np.full(values.shape, -1 if names in ([-1], [0]) else 1)}
    # As in scikit-learn, the greater of two classes is positive.
    return {
        "labels": 2 * class_indices - 1 if len(names) == 2 else class_indices,
        "classes": None if names == [-1, 1] else [str(name) for name in names],
    }


def _to_column(name: str, data: ArrayLike) -> NDArray[Any]:
    values = _to_array(name, data)
    if values.ndim == 2 and values.shape[1] == 1:
        return values[:, 0]
    if values.ndim != 1:
        raise ValueError(
            f"{name} must have one value for each row, but has the shape {values.shape}."
        )
    return values


def _to_array(name: str, data: ArrayLike) -> NDArray[Any]:
    """`data` as a dense array, or a `ValueError` if a value is missing."""
    if hasattr(data, "toarray"):
        data = data.toarray()
    try:
        array = np.asanyarray(data)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be rows of numbers: {error}") from None
    values = np.asarray(array)
    is_missing = np.ma.getmaskarray(array)
    if values.dtype.kind in "fmM":
        is_missing = is_missing | np.isnan(values)
    elif values.dtype.kind in "OU":
        # The original objects, because NumPy converts a NaN among strings to "nan".
        objects = np.asarray(data, dtype=object)
        is_missing = is_missing | np.vectorize(_is_missing, otypes=[bool])(objects)
    _reject_rows(name, "a missing value", is_missing)
    return values


def _is_missing(value: object) -> bool:
    # None, NaN, pandas.NA, NaT and numpy.ma.masked have no test in common.
    markers = ("None", "nan", "NaN", "<NA>", "NaT", "--")
    return not isinstance(value, str) and str(value) in markers


def _to_finite_floats(name: str, values: NDArray[Any]) -> NDArray[np.float64]:
    try:
        floats = values.astype(np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be rows of numbers: {error}") from None
    _reject_rows(name, "a missing or infinite value", ~np.isfinite(floats))
    return floats


def _reject_rows(name: str, defect: str, is_invalid: NDArray[np.bool_]) -> None:
    rows = np.nonzero(np.atleast_1d(is_invalid))[0]
    if rows.size:
        raise ValueError(f"{name} has {defect} in row {rows[0]}.")

"""The preprocessing that an imported table gets.

These rules mirror `crates/table-import/src/preprocessing.rs`, because a scene must be
complete before any browser runs. Both are tested on the same cases.
"""

import numpy as np
from numpy.typing import NDArray

MIN_SHUFFLED_ROWS = 30


def needs_standardizing(points: NDArray[np.float64]) -> bool:
    """Whether the features' scales are unsuitable for the default RBF kernel."""
    if points.size == 0:
        return False
    is_wide = points.shape[1] > 2
    means = points.mean(axis=0)
    scales = np.ptp(points, axis=0) if is_wide else (points - points[0]).std(axis=0)
    scales = np.sort(scales[scales > 0])
    max_scale = scales.max(initial=0)
    if scales.size and max_scale > 4 * scales[scales.size // 4]:
        return True
    if is_wide:
        return bool(np.ptp(means) > 4 * max_scale)
    return bool(max_scale > 2 or 0 < max_scale < 0.1 or np.abs(means).max() > 3)


def needs_shuffling(labels: NDArray[np.int_]) -> bool:
    """Whether there are at least 30 labels, sorted by class or nearly so."""
    class_sizes = np.unique(labels, return_counts=True)[1]
    if labels.size < MIN_SHUFFLED_ROWS or class_sizes.size < 2:
        return False
    expected_changes = labels.size - (class_sizes**2).sum() / labels.size
    changes = np.count_nonzero(np.diff(labels))
    return bool(changes + 1 == class_sizes.size or changes < expected_changes / 2.5)

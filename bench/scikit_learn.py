"""Times scikit-learn and numpy on one thread: a JSON request on each input line, a JSON response on each output line."""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn import datasets
from sklearn.decomposition import KernelPCA
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.svm import SVC, SVR
from threadpoolctl import threadpool_limits

Json = dict[str, Any]


def generate_table(name: str, seed: int) -> Json:
    """A data set as the points and labels of a scene."""
    random = np.random.default_rng(seed)
    if name == "digits":
        points, labels = datasets.load_digits(return_X_y=True)
    elif name == "salaries":
        points = np.column_stack(
            [random.integers(18, 65, 200), random.integers(15, 150, 200) * 1000]
        )
        labels = (
            points @ [1 / 12, 1 / 40_000] + random.normal(0, 0.6, 200) > 5.5
        ).astype(int)
    else:
        row_count, feature_count, class_count = map(int, name.split("x"))
        points, labels = datasets.make_classification(
            row_count,
            feature_count,
            n_informative=20,
            n_classes=class_count,
            class_sep=2,
            random_state=seed,
        )
    return {
        "points": points.tolist(),
        "labels": (labels if labels.max() > 1 else 2 * labels - 1).tolist(),
    }


def get_kernel_options(scene: Json) -> Json:
    kernel = {"polynomial": "poly"}.get(scene["kernel"], scene["kernel"])
    return {
        "kernel": kernel,
        **{key: scene[key] for key in ("gamma", "degree", "coef0") if key in scene},
    }


def make_estimator(scene: Json) -> Any:
    options = get_kernel_options(scene)
    match scene["learner"]:
        case "svm":
            return SVC(C=scene["c"], **options)
        case "svr":
            return SVR(C=scene["c"], epsilon=scene["epsilon"], **options)
        case "ridge":
            return KernelRidge(alpha=scene["ridge"], **options)
        case "gp":
            return GaussianProcessRegressor(
                RBF((2 * scene["gamma"]) ** -0.5), alpha=scene["ridge"], optimizer=None
            )
    raise ValueError(f"scikit-learn has no learner {scene['learner']}")


def measure_call(request: Json) -> Json:
    """The time of one call, and a number from its result for the caller to compare with its own."""
    scene, points, targets = (
        request["scene"],
        np.array(request["points"]),
        np.array(request["targets"]),
    )
    options = get_kernel_options(scene)
    calls: dict[str, Callable[[], Any]] = {
        "fit": lambda: make_estimator(scene).fit(points, targets),
        "crossValidate": lambda: cross_val_score(
            make_estimator(scene), points, targets, cv=5
        ).mean(),
        "searchGrid": lambda: (
            GridSearchCV(
                make_estimator(scene),
                {"gamma": request["grid"]["gamma"], "C": request["grid"]["c"]},
                refit=False,
            )
            .fit(points, targets)
            .best_score_
        ),
        "components": lambda: np.square(
            KernelPCA(3, **options).fit_transform(points)
        ).sum(),
        "spectrum": lambda: np.linalg.eigvalsh(
            pairwise_kernels(
                points, metric=options.pop("kernel"), filter_params=True, **options
            )
        )[-3],
    }
    start = time.perf_counter()
    result = calls[request["call"]]()
    elapsed_ms = 1000 * (time.perf_counter() - start)
    if request["call"] == "fit":
        predictions = result.predict(points[:200])
        is_classifier = scene["learner"] == "svm"
        result = (
            np.mean(predictions == targets[:200])
            if is_classifier
            else np.abs(predictions).mean()
        )
    return {"ms": elapsed_ms, "value": float(result)}


if __name__ == "__main__":
    with threadpool_limits(1):
        for line in sys.stdin:
            message = json.loads(line)
            response = (
                generate_table(message["table"], message["seed"])
                if "table" in message
                else measure_call(message)
            )
            print(json.dumps(response), flush=True)

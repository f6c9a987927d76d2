"""What the widget does before any browser answers. Run against the installed wheel."""

import asyncio
import json
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest
from kernel_trick import KernelTrick, SceneError
from scipy import sparse

ROWS = [[0, 1], [2, 3], [4, 5]]
DATA_DIRECTORY = Path(__file__).parents[2] / "crates/table-import/tests/data"
PREPROCESSING_CASES = json.loads((DATA_DIRECTORY / "preprocessing.json").read_text())


@pytest.mark.parametrize(
    "convert",
    [list, tuple, np.array, np.float32, pd.DataFrame, np.ma.array, sparse.csr_matrix],
)
def test_any_table_of_numbers_gives_the_same_scene(convert: Any) -> None:
    scene = KernelTrick(convert(ROWS), [1, -1, 1]).scene
    assert scene == {"points": ROWS, "labels": [1, -1, 1]}


def test_names_come_from_pandas() -> None:
    table = pd.DataFrame(ROWS, columns=["bill", "flipper"], index=[7, 5, 6])
    table["species"] = pd.Categorical(["Gentoo", "Adelie", "Gentoo"])
    assert KernelTrick(table[["bill", "flipper"]], table[["species"]]).scene == {
        "points": ROWS,
        "axes": ["bill", "flipper"],
        "labels": [1, -1, 1],
        "classes": ["Adelie", "Gentoo"],
    }
    line = KernelTrick(table.bill, table.species, classes=("a", "g")).scene
    assert line["points"] == [[0], [2], [4]]
    assert (line["axes"], line["classes"]) == (["bill"], ["a", "g"])


@pytest.mark.parametrize(
    ("y", "labels", "classes"),
    [
        ([0, 1, 0], [-1, 1, -1], ["0", "1"]),
        ([10, 2, 2], [1, -1, -1], ["2", "10"]),
        ([True, False, True], [1, -1, 1], ["False", "True"]),
        (["None", "Some", "None"], [-1, 1, -1], ["None", "Some"]),
        (["nan", "a", "nan"], [1, -1, 1], ["a", "nan"]),
        (["c", "a", "b"], [2, 0, 1], ["a", "b", "c"]),
        ([7.0, -1.0, 1.0], [2, 0, 1], ["-1.0", "1.0", "7.0"]),
        ([0, 0, 0], [-1, -1, -1], None),
        (["a", "a", "a"], [1, 1, 1], None),
    ],
)
def test_classes_are_labelled_in_sorted_order(
    y: Any, labels: Any, classes: Any
) -> None:
    scene = KernelTrick(ROWS, y).scene
    assert (scene["labels"], scene.get("classes")) == (labels, classes)


def test_keys_may_be_numpy_values_and_none_removes_one() -> None:
    figure = KernelTrick(degree=np.int64(3), order=np.arange(2), holdout=range(1))
    figure.update(degree=None, bias=np.True_)
    assert figure.scene == {"order": [0, 1], "holdout": [0], "bias": True}


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        (ROWS, None, "both X and y"),
        ([[0, 1], [2]], [0, 1], "X must be rows of numbers"),
        (["near", "far"], [0, 1], "X must be rows of numbers.*near"),
        ([[0, 1], [2, None]], [0, 1], "X has a missing value in row 1"),
        (pd.Series([1, None], dtype="Int64"), [0, 1], "X has a missing .* row 1"),
        (ROWS, [0, np.nan, 1], "y has a missing value in row 1"),
        (ROWS, pd.Series(["a", "b", None]), "y has a missing value in row 2"),
        (ROWS, pd.Series([pd.NA, True, False]), "y has a missing value in row 0"),
        (ROWS, pd.Series(["a", 1, 1]), "all numbers or all strings"),
        (ROWS, ["a", np.nan, "a"], "y has a missing value in row 1"),
        (ROWS, np.ma.array([0, 1, 1], mask=[0, 0, 1]), "y has a missing .* row 2"),
        (np.ma.masked_equal(ROWS, 3), [0, 1, 1], "X has a missing value in row 1"),
        (np.array([1, "NaT"], "timedelta64[s]"), [0, 1], "X has a missing .* row 1"),
        (pd.to_datetime(["2020-01-01", None]), [0, 1], "X has a missing .* row 1"),
        ([[0, 1], [pd.NA, 2]], [0, 1], "X has a missing value in row 1"),
        ([[0, 1], [np.inf, 2]], [0, 1], "infinite value in row 1"),
        ([1j, 2], [0, 1], "real numbers.*complex128"),
        (np.zeros((2, 8, 8)), [0, 1], r"shape \(2, 8, 8\)"),
        (ROWS, np.eye(3), r"one value for each row.*\(3, 3\)"),
        (sparse.csr_matrix((10**6, 10**6)), [0], "limit is 5,000,000 values"),
        (range(13), range(13), "y has 13 classes.*y == 0.*targets=y"),
    ],
)
def test_data_that_cannot_be_converted_is_rejected(
    X: Any, y: Any, message: str
) -> None:
    with pytest.raises((TypeError, ValueError), match=message):
        KernelTrick(X, y)


def test_a_value_that_json_cannot_hold_names_its_key() -> None:
    with pytest.raises(TypeError, match="kernel holds a function"):
        KernelTrick(kernel=lambda x, y: x @ y)
    figure = KernelTrick(gamma=2)
    with pytest.raises(ValueError, match="gamma holds NaN"):
        figure.update(gamma=np.nan)
    assert figure.scene == {"gamma": 2}


def test_without_a_browser_there_is_no_model() -> None:
    figure = KernelTrick()
    assert figure.model is None
    with pytest.raises(TimeoutError, match="Is the figure displayed"):
        asyncio.run(figure.settled(timeout=0.05))


@pytest.mark.parametrize(
    ("y", "keys"),
    [
        ([0.5, 1, 2], {}),
        (np.arange(13.0), {}),
        (np.arange(13), {"learner": "gp"}),
        ([0, 1, 1], {"learner": "svr"}),
    ],
)
def test_real_values_are_targets(y: Any, keys: Any) -> None:
    scene = KernelTrick(np.arange(len(y)), y, **keys).scene
    assert (scene["targets"], scene.get("labels")) == (list(y), None)
    assert KernelTrick(ROWS, targets=pd.Series([0, 1, 1])).scene["targets"] == [0, 1, 1]


@pytest.mark.parametrize(("points", "expected"), PREPROCESSING_CASES["standardize"])
def test_standardizes_as_an_import_does(points: Any, expected: bool) -> None:
    assert ("standardize" in KernelTrick(points, [1] * len(points)).scene) == expected


@pytest.mark.parametrize(("digits", "expected"), PREPROCESSING_CASES["shuffle"])
def test_shuffles_as_an_import_does(digits: str, expected: bool) -> None:
    scene = KernelTrick(np.zeros(len(digits)), list(digits)).scene
    assert ("shuffle" in scene) == expected


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"gamma": 2}, (True, 1)),
        ({"kernel": "rbf"}, (None, None)),
        ({"standardize": False, "shuffle": 7}, (False, 7)),
        ({"order": range(40)}, (True, None)),
    ],
)
def test_explicit_arguments_override_preprocessing(keys: Any, expected: Any) -> None:
    scene = KernelTrick(range(40), np.arange(40) // 20, **keys).scene
    assert (scene.get("standardize"), scene.get("shuffle")) == expected


def test_points_are_sent_once_and_restored_in_the_model() -> None:
    figure = KernelTrick(ROWS, [0, 1, 1])
    figure.update(gamma=2)
    request = figure.get_state()["_request"]
    assert request["scene"]["points"] == "shared"
    response = {
        "request": request | {"scene": request["scene"] | {"gamma": 3}},
        "model": {"points": "shared", "scene": {"points": "shared"}},
    }
    figure._handle_custom_msg(response, [])
    assert asyncio.run(figure.settled()) == {"points": ROWS, "scene": {"points": ROWS}}
    assert (figure.scene["gamma"], figure.scene["points"]) == (3, ROWS)

    figure.update(gamma=-1)
    figure._handle_custom_msg(response, [])
    assert (figure.model, figure.scene["gamma"]) == (None, -1)
    error = {"message": "gamma is -1", "key": "gamma"}
    figure._handle_custom_msg(
        {"request": figure.get_state()["_request"], "error": error}, []
    )
    with pytest.raises(SceneError, match="gamma is -1"):
        asyncio.run(figure.settled())


def test_html_output_opens_no_widget_and_escapes_text(
    monkeypatch: pytest.MonkeyPatch,
) -> None:
    monkeypatch.setenv("KERNEL_TRICK_OUTPUT", "html")
    figure = KernelTrick(source="</script><!--")
    assert figure.comm is None
    assert figure.to_html() == figure._repr_mimebundle_()["text/html"]
    html = figure.to_html(include_script=False)
    assert (html.count("</script>"), html.count("<!--")) == (1, 0)
    with pytest.raises(TimeoutError, match="without a browser"):
        asyncio.run(figure.settled())
    assert figure.model_id == figure.comm.comm_id

"""The widget: a scene goes to the browser, and its model comes back."""

import asyncio
import time
from typing import Any

import anywidget
import traitlets
from numpy.typing import ArrayLike

from .convert import convert_features, convert_outcomes, convert_targets
from .preprocessing import needs_shuffling, needs_standardizing
from .scene import Json, to_json_scene
from .static import get_output_mode, read_resource, render_cell_output, render_html

# In a message, this value of `points` refers to the widget's `_points`.
SHARED_POINTS = "shared"
POLL_INTERVAL_SECONDS = 0.02


class SceneError(ValueError):
    """The figure rejected a scene, or could not compute it."""

    def __init__(self, message: str, key: str) -> None:
        super().__init__(message)
        #: The scene key at fault.
        self.key = key


def _build_scene(X: ArrayLike | None, y: ArrayLike | None, keys: Json) -> Json:
    if X is None and y is None:
        return keys
    has_targets = keys.get("targets") is not None
    if X is None or (y is not None) == has_targets:
        raise TypeError("Give both X and y, or X and targets, or neither for a preset.")
    scene = convert_features(X)
    if y is None:
        keys = keys | convert_targets("targets", keys["targets"])
    else:
        scene |= convert_outcomes(y, keys.get("learner"))
    if keys.get("kernel") is None:
        if needs_standardizing(scene["points"]):
            scene["standardize"] = True
        has_order = keys.get("order") is not None
        if "labels" in scene and not has_order and needs_shuffling(scene["labels"]):
            scene["shuffle"] = 1
    return scene | keys


class KernelTrick(anywidget.AnyWidget):
    """A live figure of a kernel classifier or regressor.

    `X` has a row for each point, and `y` its class or real-valued target; without
    them the figure shows a preset. Every other argument is a scene key, such as
    `kernel` or `gamma`.
    """

    # anywidget takes one module as text, which cannot import a sibling file.
    _esm = f"{read_resource('kernel-trick.js')}\n{read_resource('view.js')}"

    #: The keys that are set, the reader's changes included. Setting it replaces them.
    scene = traitlets.Dict()
    #: The model of `scene`, or None until the browser has sent one.
    model: "traitlets.Instance[Json | None]" = traitlets.Instance(
        dict, allow_none=True, read_only=True
    )
    #: The browser's scene, with an id that increases at each change made in Python.
    _request = traitlets.Dict().tag(sync=True, echo_update=False)
    #: Synchronized separately, so that a change of another key does not resend them.
    _points = traitlets.Any([]).tag(sync=True)
    _error: Json | None = None

    def __init__(
        self, X: ArrayLike | None = None, y: ArrayLike | None = None, **keys: object
    ) -> None:
        self._output_mode = get_output_mode()
        scene = _build_scene(X, y, keys)
        super().__init__(_request={"id": 0, "scene": {}})
        self.scene = scene
        self.on_msg(self._handle_response)

    def update(self, **keys: object) -> None:
        """Changes some keys of the scene. None removes one."""
        self.scene = self.scene | keys

    async def settled(self, timeout: float = 30) -> Json:
        """The model, once the displayed figure has trained it; or a `SceneError`."""
        if self._output_mode != "widget":
            raise TimeoutError(
                "No model can arrive: the notebook is running without a browser, "
                "and the browser does the training."
            )
        deadline = time.monotonic() + timeout
        while self.model is None:
            if self._error:
                raise SceneError(**self._error)
            if time.monotonic() > deadline:
                raise TimeoutError(
                    f"No model arrived within timeout={timeout:g} s. Is the figure "
                    "displayed? Before ipykernel 7.4, a running cell may not receive "
                    "widget messages: run this cell again once the figure is drawn."
                )
            await asyncio.sleep(POLL_INTERVAL_SECONDS)
        return self.model

    def to_html(self, include_script: bool = True) -> str:
        """The figure as an HTML fragment that works offline, and without Python."""
        return render_html(self.scene, include_script)

    def open(self) -> None:
        # A batch client saves the state of each open widget, script included.
        if self._output_mode == "widget":
            super().open()

    @property
    def model_id(self) -> Any:
        # A container such as `VBox` needs the widget to be open in any mode.
        if self._output_mode != "widget":
            super().open()
        return super().model_id

    def _repr_mimebundle_(self, **options: Any) -> Any:
        if self._output_mode == "widget":
            return super()._repr_mimebundle_(**options)
        html = render_cell_output(self.scene, self._output_mode == "standalone")
        return {"text/html": html, "text/plain": "An interactive KernelTrick figure."}

    @traitlets.validate("scene")
    def _validate_scene(self, proposal: Json) -> Json:
        scene: Json = proposal["value"]
        if scene.get("points") is self._points:
            return to_json_scene(scene | {"points": None}) | {"points": self._points}
        return to_json_scene(scene)

    @traitlets.observe("scene")
    def _send_request(self, _change: object) -> None:
        if self.scene == self._restore_points(self._request["scene"]):
            return
        self._error = None
        with self.hold_sync():
            scene = self.scene
            if isinstance(scene.get("points"), list):
                self._points = scene["points"]
                scene = scene | {"points": SHARED_POINTS}
            self._request = {"id": self._request["id"] + 1, "scene": scene}
        self.set_trait("model", None)

    def _restore_points(self, fields: Json) -> Json:
        is_shared = fields.get("points") == SHARED_POINTS
        return fields | {"points": self._points} if is_shared else fields

    def _handle_response(
        self, _widget: object, response: Json, _buffers: object
    ) -> None:
        request, model = response["request"], response.get("model")
        if request["id"] != self._request["id"]:
            return
        # Assignment would echo the request, and move the slider back during a drag.
        self.set_state({"_request": request})
        self._error = response.get("error")
        if model:
            model["scene"] = self._restore_points(model["scene"])
        with self.hold_trait_notifications():
            self.scene = self._restore_points(request["scene"])
            self.set_trait("model", model and self._restore_points(model))

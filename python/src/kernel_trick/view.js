// The widget's view. It runs after kernel-trick.js, which defines the element.

/** In a message, this value of `points` refers to the widget's `_points`, which may be many megabytes. */
const SHARED_POINTS = "shared";

function render({ model: widget, el }) {
  const figure = document.createElement("kernel-trick");
  let request;
  let error;

  function omitSharedPoints(object) {
    const shared = widget.get("_points");
    const isEqualRow = (row, index) =>
      row.length === shared[index].length && row.every((value, column) => value === shared[index][column]);
    const isShared = object.points?.length === shared.length && object.points.every(isEqualRow);
    return isShared ? { ...object, points: SHARED_POINTS } : object;
  }

  async function sendResponse() {
    const currentRequest = request;
    error = undefined;
    await figure.settled;
    // During a drag, only the newest scene is sent.
    if (currentRequest !== request) return;
    // Updates the other views of this widget.
    widget.set("_request", request);
    const model = error ? undefined : figure.model;
    // save_changes() would wait forever for an acknowledgement that ipykernel omits while a cell awaits.
    widget.send({
      request,
      error,
      model: model && omitSharedPoints({ ...model, scene: omitSharedPoints(model.scene) }),
    });
  }

  function showRequest() {
    if (widget.get("_request") === request) return;
    request = widget.get("_request");
    const { scene } = request;
    figure.scene = scene.points === SHARED_POINTS ? { ...scene, points: widget.get("_points") } : scene;
    sendResponse();
  }

  figure.addEventListener("scene-error", ({ detail: { message, key } }) => {
    error = { message, key };
  });
  figure.addEventListener("change", () => {
    request = { id: request.id, scene: omitSharedPoints(figure.scene) };
    sendResponse();
  });
  widget.on("change:_request", showRequest);
  el.append(figure);
  showRequest();
}

export default { render };

"""HTML output, for a notebook that is executed without a browser and then exported."""

import json
import os
from functools import cache
from importlib.resources import files
from typing import Any

from IPython.core.getipython import get_ipython

from .scene import Json

OUTPUT_VARIABLE = "KERNEL_TRICK_OUTPUT"
OUTPUT_MODES = ("widget", "html", "standalone")
# Stored in the notebook's namespace, which Quarto resets when it reuses a kernel.
SCRIPT_FLAG = "_kernel_trick_has_script"


@cache
def read_resource(name: str) -> str:
    return (files("kernel_trick") / name).read_text(encoding="utf-8")


def _get_shell() -> Any:
    return get_ipython()  # type: ignore[no-untyped-call, unused-ignore]


def get_output_mode() -> str:
    """`KERNEL_TRICK_OUTPUT`, or else "html" if no browser drives the kernel."""
    mode = os.environ.get(OUTPUT_VARIABLE)
    if not mode:
        return "html" if _is_batch_execution() else "widget"
    if mode not in OUTPUT_MODES:
        raise ValueError(
            f"{OUTPUT_VARIABLE} is {mode!r}, but must be one of {OUTPUT_MODES}."
        )
    return mode


def _is_batch_execution() -> bool:
    # A batch client cannot answer `input()`, and says so in each execute request.
    # Voila does too, but then connects a browser.
    request = getattr(_get_shell(), "parent_header", None) or {}
    allows_stdin = request.get("content", {}).get("allow_stdin", True)
    return not allows_stdin and "VOILA_REQUEST_URL" not in os.environ


def render_cell_output(scene: Json, is_standalone: bool) -> str:
    """The figure. It has the script if `is_standalone`, or if it is the first."""
    namespace = getattr(_get_shell(), "user_ns", {})
    include_script = is_standalone or SCRIPT_FLAG not in namespace
    namespace[SCRIPT_FLAG] = True
    return render_html(scene, include_script)


def render_html(scene: Json, include_script: bool) -> str:
    """An HTML fragment that shows `scene`, and fetches nothing."""
    # Escaped, so that text in the scene is inert in HTML and in Quarto's Markdown.
    literal = json.dumps(json.dumps(scene, separators=(",", ":")))
    for character in "<`":
        literal = literal.replace(character, f"\\u{ord(character):04x}")
    script = f"<script>{read_resource('kernel-trick.js')}</script>\n"
    return (
        f"<div>{script if include_script else ''}<kernel-trick></kernel-trick><script>"
        f"document.currentScript.previousElementSibling.scene = JSON.parse({literal});"
        "</script></div>"
    )

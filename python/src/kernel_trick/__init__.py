"""A live figure of the kernel trick for notebooks."""

from .widget import KernelTrick, SceneError

__all__ = ["KernelTrick", "SceneError"]

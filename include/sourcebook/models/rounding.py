"""Rounds weights to the same bytes as ONNX Runtime's `quantize_dynamic`, which holds several copies of a model."""

import numpy as np

# Seven bits: eight overflow on x86 processors without VNNI, and models travel between machines.
_LARGEST = 64
_ROWS_AT_ONCE = 4096

Rounded = tuple[np.ndarray, np.ndarray, np.ndarray]
"""The whole numbers, their scale, and the one that stands for zero."""


def round_matrix(matrix: np.ndarray) -> Rounded:
    """Each column has a scale of its own."""
    matrix = matrix.astype(np.float32, copy=False)
    scale = _scale(abs(matrix).max(axis=0).astype(float) / _LARGEST)
    return (matrix / scale).round().astype(np.int8), scale, np.zeros(len(scale), np.int8)


def round_table(table: np.ndarray) -> Rounded:
    """Its rows are only looked up, so they can have all eight bits."""
    low, high = min(float(table.min()), 0), max(float(table.max()), 0)
    step = (high - low) / 255
    scale, zero = _scale(np.array(step)), np.array(round(-low / step) if step else 0, np.uint8)
    rounded = np.empty(table.shape, np.uint8)
    for start in range(0, len(table), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        rounded[rows] = ((table[rows].astype(np.float32) / scale).round() + zero).clip(0, 255)
    return rounded, scale, zero


def _scale(step: np.ndarray) -> np.ndarray:
    return np.where(step < np.finfo(np.float32).tiny, 1, step).astype(np.float32)

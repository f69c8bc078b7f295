"""Ridge regression."""

import numpy as np
from numpy.typing import NDArray


class Ridge:
    """Minimises ‖(X − mean) w − (y − mean)‖² + λ‖w‖² for N x D `examples` X, from the smaller Gram matrix.

    λ is `penalty` times that matrix's mean diagonal, so the examples' scale does not matter. Importing
    scikit-learn's would take as long as tracking a short sequence.
    """

    def __init__(self, examples: NDArray[np.float32], wanted: NDArray[np.floating], penalty: float) -> None:
        mean, level = examples.mean(axis=0), wanted.mean(axis=0)
        x, y = examples - mean, (wanted - level).astype(np.float32)
        is_wide = len(x) < x.shape[1]
        gram = x @ x.T if is_wide else x.T @ x
        gram += (penalty * gram.diagonal().mean() + 1e-6) * np.eye(len(gram))
        self._weights = x.T @ np.linalg.solve(gram, y) if is_wide else np.linalg.solve(gram, x.T @ y)
        self._offset = (level - mean @ self._weights).astype(np.float32)

    def __call__(self, features: NDArray[np.float32]) -> NDArray[np.float32]:
        return features @ self._weights + self._offset

"""The types of our numpy arrays."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

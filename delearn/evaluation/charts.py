"""What tables and the drawing of their figures both know, so that a table needs no matplotlib."""

from typing import Literal

Chart = Literal["iterations", "stacked", "precision", "comparison", "coefficients", "rounds"]
ImageFormat = Literal["svg", "pdf", "png"]

# Marks the row of a precision table that is drawn as the base rate.
DISTRACTORS = "distractors"

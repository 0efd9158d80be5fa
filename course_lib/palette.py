"""The course's colours, from the Okabe-Ito palette for colour-blind readers.

Colour never stands alone: actual positives are round and actual negatives square; picked ones are filled.
"""

CELLS = {"tp": "#0072B2", "fp": "#E69F00", "fn": "#CC79A7", "tn": "#7D8791"}
PRECISION = "#D55E00"
RECALL = "#009E73"
MODELS = ("#3D348B", "#009E9E", "#8C6D31", "#7D8791")
INK = "#22272E"
MUTED = "#66707A"

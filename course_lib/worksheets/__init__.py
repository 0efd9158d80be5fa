"""From a worksheet's source to its exercise, solution and hand-outs."""

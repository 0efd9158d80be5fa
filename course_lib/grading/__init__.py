"""From a class list to a gradebook: hand-outs, isolated runs, marks and feedback."""

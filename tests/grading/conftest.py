collect_ignore = ["format_1"]  # nbval would run its notebooks

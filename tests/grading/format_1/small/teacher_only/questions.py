values(
    "recall", 2, ("Recall", "召回率"),
    given=lambda rng: dict(tp=rng.randint(1, 4), fp=rng.randint(1, 4), fn=rng.randint(1, 4)),
    answer=lambda tp, fn: tp / (tp + fn),
    mistakes={
        "precision_for_recall": lambda tp, fp: tp / (tp + fp),
        "miss_rate": (lambda tp, fn: fn / (tp + fn), "That is the share missed.", "这是漏掉的比例。"),
    },
)

# `given` draws each student's own numbers. `answer` and the mistakes take whichever of them they name.
def one_week(rng):
    caught = rng.randint(60, 200)
    return dict(caught=caught, blocked=caught + rng.randint(5, 30), spam=caught + rng.randint(35, 90))


values(
    "first_week", 2, ("The first week", "试用第一周"), names="precision recall",
    given=one_week,
    answer=lambda caught, blocked, spam: (caught / blocked, caught / spam),
    mistakes={
        "denominators_swapped": (
            lambda caught, blocked, spam: (caught / spam, caught / blocked),
            "The two are swapped. One asks how far a block can be trusted, the other how much of the spam is stopped.",
            "两个指标弄反了。一个问的是“拦下的可不可信”，另一个问的是“该拦的拦住了多少”。",
        ),
    },
)

choice(
    "stricter", 1, ("A stricter filter", "把阈值调高"),
    answer="C", options="ABC",
    mistakes={
        "precision_always_rises": (
            "A",
            "That usually happens, but the emails that drop out may all be spam.",
            "通常如此，但不再被拦下的那几封，也可能恰好全是垃圾邮件。",
        ),
    },
)

# A function is tried on inputs from `cases`, which the student never sees, and on the `edges`.
def inbox(rng):
    y_true, scores = scored(rng, rng.randint(6, 14))
    return y_true, scores, rng.choice(scores)


function(
    "lost_mail", 3, ("Count the lost mail", "数一数被误拦的邮件"),
    answer=lambda y_true, scores, threshold: ((scores >= threshold) & (y_true == 0)).sum(),
    cases=inbox,
    edges=[([0, 1], [0.2, 0.6], 0.9)],
    mistakes={
        # These two are common mistakes, which bring their own diagnoses.
        "strict_threshold": lambda y_true, scores, threshold: ((scores > threshold) & (y_true == 0)).sum(),
        "fp_fn_swapped": lambda y_true, scores, threshold: ((scores < threshold) & (y_true == 1)).sum(),
    },
)

written(
    "advice", ("Advise the service", "给服务商的建议"),
    rubric=[
        (1, "Says what each kind of error costs a user.", "说清两种错误各给用户带来什么损失。"),
        (1, "Chooses a direction for the threshold that follows from that.", "据此指出阈值应该往哪个方向调。"),
    ],
)

def samples(rng):
    y_true, y_pred = predictions(rng, 12)
    labels, scores = scored(rng, 9)
    tied_labels, tied_scores = scored(rng, 9, ties=True)
    return dict(y_true=y_true, y_pred=y_pred, labels=labels, scores=scores, tied_labels=tied_labels, tied_scores=tied_scores)


values(
    "drawn", 3, ("Drawn data", "随机数据"), names="hits weighted tied_auc",
    given=samples,
    answer=lambda y_true, y_pred, labels, scores, tied_labels, tied_scores: (
        cells(y_true, y_pred)[0], 1000 * labels @ scores, Sweep(tied_labels, tied_scores).roc_auc
    ),
)

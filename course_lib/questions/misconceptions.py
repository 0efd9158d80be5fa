"""Diagnoses that several questions share. Each names the mistake and stops short of any answer."""

# These are recognised in every question, without being declared.
GENERAL = {
    "percentage": (
        "This is a percentage. Give a fraction from 0 to 1: write 35% as 0.35.",
        "你给出的是百分数。请写成 0 到 1 之间的小数，例如 35% 写作 0.35。",
    ),
    "rounded_too_far": (
        "Close, but rounded too far. Keep three significant digits, or let Python do the division.",
        "很接近，但舍入过头了。请保留三位有效数字，或者直接写除法，让 Python 来算。",
    ),
    "cut_off": (
        "Close, but you cut the digits off. Round instead: 0.278 becomes 0.28, not 0.27.",
        "很接近，但你把后面的数字直接截掉了。请四舍五入：0.278 应写作 0.28，而不是 0.27。",
    ),
    "missing_brackets": (
        "Check your brackets. Division comes before addition, so `a / b + c` divides by `b` alone. "
        "To divide by a sum, write `a / (b + c)`.",
        "请检查括号。除法先于加法，`a / b + c` 的分母只有 `b`。要除以一个和，应写成 `a / (b + c)`。",
    ),
    "outside_0_to_1": (
        "The answer lies between 0 and 1, and yours does not. A rate is a part divided by its whole: "
        "check which is which, and that a sum in the denominator has brackets.",
        "答案应在 0 和 1 之间，你的结果超出了这个范围。比率是“部分 ÷ 整体”："
        "请检查分子、分母是否弄反，分母里的和是否加了括号。",
    ),
    "missing_return": (
        "Your function gives back None. It needs a `return`: printing a result does not hand it back.",
        "你的函数返回了 None。请用 `return` 交回结果，只用 print 显示出来是不够的。",
    ),
    "constant_result": (
        "Your function gives the same result for every input. Compute it from the function's own arguments, "
        "not from fixed numbers or from variables outside the function.",
        "无论输入什么，你的函数都给出同一个结果。请根据函数自己的参数来计算，不要写死数字，也不要用函数外面的变量。",
    ),
    "library_call": (
        "This one is for you to write: use Python and NumPy, without calling scikit-learn or course_lib.",
        "这道题要求自己动手实现：请只用 Python 和 NumPy，不要调用 scikit-learn 或 course_lib。",
    ),
}

COMMON = {
    "fp_fn_swapped": (
        "FP and FN are swapped. The second word is the prediction: a false positive was predicted positive, "
        "and is actually negative.",
        "FP 和 FN 弄反了。名称里的“正、反”说的是预测：假正例是被预测为正、实际却为反的样本。",
    ),
    "tp_tn_swapped": (
        "TP and TN are swapped. Both are right predictions, but TP counts those of the class being looked for.",
        "TP 和 TN 弄反了。两者都是预测正确的样本，但 TP 数的是我们要找的那一类。",
    ),
    "wrong_positive_class": (
        "You have treated the other class as positive. Check which class the question is looking for.",
        "你把另一类当成了正类。请再看看题目要找的是哪一类。",
    ),
    "tp_top_left": (
        "You have TP at the top left, as many textbooks do. scikit-learn orders both axes negative first, "
        "so its matrix starts with TN.",
        "你把 TP 放在了左上角，不少教材确实这样画。但 scikit-learn 的两个轴都是反类在前，所以左上角是 TN。",
    ),
    "axes_swapped": (
        "Rows and columns are swapped. In scikit-learn's layout a row is an actual class, a column a predicted one.",
        "行和列弄反了。按 scikit-learn 的约定，行是实际类别，列是预测类别。",
    ),
    "arguments_swapped": (
        "The truth and the predictions have changed places. scikit-learn's metrics take y_true first.",
        "真实标签和预测结果传反了。scikit-learn 的指标函数，第一个参数都是 y_true。",
    ),
    "precision_for_recall": (
        "That is precision, where recall is wanted. Recall is a share of the actual positives.",
        "这里要的是召回率，你算的是精确率。召回率的分母是全部实际正例。",
    ),
    "recall_for_precision": (
        "That is recall, where precision is wanted. Precision is a share of the samples predicted positive.",
        "这里要的是精确率，你算的是召回率。精确率的分母是所有被预测为正的样本。",
    ),
    "precision_recall_swapped": (
        "Precision and recall are swapped. Precision is a share of what you picked; recall, of what there was to find.",
        "精确率和召回率弄反了。精确率问“挑出来的有多少是对的”，召回率问“该找的找到了多少”。",
    ),
    "accuracy_for_precision": (
        "That is accuracy, which counts true negatives too. Precision looks only at the samples predicted positive.",
        "你算的是准确率，它把真反例也算了进去。精确率只看被预测为正的那些样本。",
    ),
    "arithmetic_mean": (
        "That is the ordinary (arithmetic) mean. F1 is the harmonic mean, which stays near the smaller of the two.",
        "你算的是算术平均。F1 是调和平均，它总是更靠近两者中较小的那个。",
    ),
    "zero_for_undefined": (
        "You gave 0 for a 0/0. With nothing to divide by, the measure is undefined (NaN), which is not the same as 0.",
        "你把 0/0 当成了 0。分母为 0 时，这个指标无定义（NaN），它和 0 不是一回事。",
    ),
    "strict_threshold": (
        "A score equal to the threshold was left out. In this course positive means score >= threshold, not >.",
        "分数恰好等于阈值的样本被漏掉了。本课程规定 score >= threshold 即为正，不是 >。",
    ),
    "threshold_reversed": (
        "The comparison is the wrong way round: high scores are predicted positive, not low ones.",
        "比较的方向反了：被预测为正的是分数高的样本，而不是分数低的。",
    ),
    "ties_mishandled": (
        "Tied scores are mishandled. No threshold can separate equal scores, so they must be treated together.",
        "并列的分数没有处理对。任何阈值都分不开相同的分数，它们必须同进同退。",
    ),
    "labels_as_scores": (
        "Predicted labels were used where scores are needed. Labels describe one threshold, and lose the ranking.",
        "该用分数的地方用了预测标签。标签只反映一个阈值，排序信息已经丢了。",
    ),
    "fpr_denominator": (
        "The false positive rate has the wrong denominator. It is a share of the actual negatives.",
        "假正例率的分母不对，应该是全部实际反例。",
    ),
    "scored_on_training_data": (
        "The model is being scored on the samples it was trained on, which it may simply remember.",
        "你在用训练过的样本给模型打分，而它可能只是把这些样本背了下来。",
    ),
}

"""A teacher's file in one language, with every kind of Markdown and signs that the platforms treat specially."""

OWN = r"""
```{code-cell}
:tags: [definition]
values("own_rates", 3, "查准/查全", names="p r", labels=["精确率 $P$", "召回率"],
       given=lambda rng: dict(tp=rng.randint(20, 60), fp=rng.randint(5, 30), fn=rng.randint(31, 50)),
       answer=lambda tp, fp, fn: (tp / (tp + fp), tp / (tp + fn)),
       mistakes={"swap": (lambda tp, fp, fn: (tp / (tp + fn), tp / (tp + fp)), "反了：a < b & {c} ~ #1，$F_1$")})
```
某项“快速检查”的结果如下，其中 $x < y$，$$z^2$$ **也是**，<b>不是标签</b>。

| | 阳性 | 阴性 |
|---|---|---|
| **有病** | {= tp =} | {= fn =} |
| 没病 | {= fp =} | 90 |

1. 求 *精确率*
2. 求 `recall`

```python
if a < b:
    print("x")
```
+++ {"tags": ["solution"]}
$$P = \frac{{= tp =}}{{= tp + fp =}}, \quad \sqrt{\hat p}$$
```{code-cell}
:tags: [definition]
values("own_tiny", 0.5, "很小的数", given=lambda rng: dict(n=rng.randint(3000, 9000)), answer=lambda n: -1 / n)
```
请写出这个数的倒数的相反数：{= n =}。
+++ {"tags": ["solution"]}
相除即可。
```{code-cell}
:tags: [definition]
values("own_fixed", 1, "不变的题", answer=4)
```
二分类的混淆矩阵有几格？
+++ {"tags": ["solution"]}
四格。
```{code-cell}
:tags: [definition]
function("own_code", 2, "编程", answer=lambda x: x + 1, cases=lambda rng: (rng.randint(99),))
```
请编写一个把输入加一的函数。
```{code-cell}
def own_code(x):
    ### BEGIN SOLUTION
    return x + 1
    ### END SOLUTION
```
+++ {"tags": ["solution"]}
加一。
"""

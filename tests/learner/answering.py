"""Answer the question on show with real keys, for tests and benchmarks."""


def shown_card(root, table):
    """The card whose question is on the screen."""
    return table["cards"][int(root.locator(".cx-card").get_attribute("data-card"))]


def keys_for(card, right):
    if "options" in card:
        return [next(option["letter"] for option in card["options"] if option["right"] == right).lower()]
    numbers = [f"{box['right'][0][0]:.6g}" if right else "98765" for box in card["boxes"]]
    return [key for number in numbers for key in (*number, "Enter")]


def answer(root, table, right=True):
    card = shown_card(root, table)
    for key in keys_for(card, right):
        root.page.keyboard.press(key)
    return card


def answer_and_go_on(root, table, right=True):
    """A wrong answer is then put right, which must not change its mark."""
    card = answer(root, table, right)
    if not right:
        if len(card.get("boxes", ())) > 1:
            root.get_by_role("button", name=table["words"]["reveal"]).click()
        else:
            answer(root, table)
    root.page.keyboard.press("Enter")
    return card

"""When a skill comes back. The rule is the table LEVELS, which the practice script looks up too."""

from dataclasses import dataclass

from ..language import tr

_HOUR = 3_600_000  # times are in milliseconds since 1970, as browsers give them


@dataclass(frozen=True)
class Level:
    titles: tuple[str, str]
    wait: int  # from reaching this level until the skill is due
    difficulty: int  # of the questions to prefer
    after_right: str
    after_early_right: str | None  # before it was due; None leaves the level and its due time alone
    after_miss: str = "missed"


def _days(count: int) -> int:
    """A little less, so that an evening's work is due again the next morning."""
    return (24 * count - 12) * _HOUR


# Among skills that are due, those nearer the top come first.
LEVELS = {
    "missed": Level(("Needs work", "需要再练"), 0, 1, "learning", "learning"),
    "new": Level(("Not tried yet", "还没练过"), 0, 1, "learning", "learning"),
    "learning": Level(("Learning", "正在掌握"), 0, 2, "good", "good"),
    "good": Level(("Good", "基本掌握"), _days(1), 2, "known", None),
    "known": Level(("Known", "已经掌握"), _days(4), 3, "secure", None),
    "secure": Level(("Secure", "掌握牢固"), _days(14), 3, "secure", None),
}


@dataclass(frozen=True)
class Standing:
    """How one skill stands. Only the first try at a question counts."""

    level: str = "new"
    due: int = 0
    last: int = 0  # when it was last answered
    asked: int = 0
    right: int = 0

    @property
    def title(self) -> str:
        return tr(*LEVELS[self.level].titles)

    def after(self, right: bool, time: int) -> "Standing":
        level = LEVELS[self.level]
        if_right = level.after_right if time >= self.due else level.after_early_right
        reached = if_right if right else level.after_miss
        due = time + LEVELS[reached].wait if reached else self.due
        return Standing(reached or self.level, due, time, self.asked + 1, self.right + right)

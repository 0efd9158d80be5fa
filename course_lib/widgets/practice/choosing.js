// Which card to ask next. A card is known by its place in the table.
import { indices } from "../shared/numbers.js";

const QUESTIONS_BETWEEN = 2; // before a skill is asked again, if there are others

// The candidate whose list of numbers comes first, as words do in a dictionary.
function first(candidates, rank) {
  const ranked = candidates.map((candidate) => ({ candidate, rank: rank(candidate).map(Number) }));
  const compare = (a, b) => a.rank.map((value, place) => value - b.rank[place]).find(Boolean) ?? 0;
  return ranked.sort(compare)[0].candidate;
}

const count = (list, wanted) => list.filter((item) => item === wanted).length;

// `seen` is every card that was asked, in order, and `asked` those of this round.
export function chooser({ cards, levels, plan, onlyMet }, standingOf, seen, asked) {
  const all = indices(cards.length);
  const skillsAsked = asked.map((card) => cards[card].skill);
  const templatesSeen = seen.map((card) => cards[card].template);
  const freshness = (card) => [count(seen, card), count(templatesSeen, cards[card].template)];

  function urgency(card) {
    const { skill, difficulty } = cards[card];
    const { level, due } = standingOf(skill);
    const isDue = due <= Date.now();
    return [
      count(asked, card),
      skillsAsked.slice(-QUESTIONS_BETWEEN).lastIndexOf(skill),
      isDue ? levels[level].urgency : Number.MAX_SAFE_INTEGER,
      count(skillsAsked, skill),
      due,
      ...freshness(card),
      Math.abs(difficulty - levels[level].difficulty),
    ];
  }

  function candidates() {
    if (!onlyMet) return all;
    const met = all.filter((card) => standingOf(cards[card].skill).asked);
    return met.length ? met : all.filter((card) => cards[card].lesson === cards[0].lesson);
  }

  return {
    // A quiz or test has a plan, which lists the cards that may stand at each place.
    next: (place) =>
      plan
        ? first(plan[place], (card) => [count(skillsAsked, cards[card].skill), ...freshness(card)])
        : first(candidates(), urgency),
    // The same question with other numbers or, failing that, another on its skill.
    like: (model) =>
      first(
        all.filter((card) => cards[card].skill === cards[model].skill),
        (card) => [count(seen, card), cards[card].template !== cards[model].template],
      ),
  };
}

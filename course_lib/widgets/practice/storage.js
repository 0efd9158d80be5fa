// What the browser keeps: answers that Python has not saved (on the site, all of them), and recent rounds.
const FORMAT = 1;
const ROUNDS_KEPT = 60;

const jupyter = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "null");
export const inJupyter = Boolean(jupyter);
// Servers for different course folders, or for different people on a hub, share an address.
const place = jupyter ? `:${jupyter.baseUrl}:${jupyter.serverRoot}` : "";

/** An entry of the browser's storage. One that cannot be used is left as it is, and the page's memory stands in. */
function entry(name, empty, isSound) {
  let held = { format: FORMAT, ...empty };
  let heldText = null; // parsing a long history at every key would be felt
  const self = {
    works: true,
    read() {
      try {
        const text = self.works ? localStorage.getItem(name + place) : null;
        if (text === null || text === heldText) return held;
        const found = JSON.parse(text);
        if (found.format === FORMAT && isSound(found)) [held, heldText] = [found, text];
        else self.works = false;
      } catch {
        self.works = false;
      }
      return held;
    },
    // Reads first, since another page may have written.
    change(changes) {
      held = { ...self.read(), ...changes(held) };
      heldText = JSON.stringify(held);
      try {
        if (self.works) localStorage.setItem(name + place, heldText);
      } catch {
        self.works = false;
      }
    },
  };
  return self;
}

const isObject = (value) => value instanceof Object;

/** `levels` is the table in learner/schedule.py. */
export function progressStore(levels) {
  const stored = entry(
    "course-progress",
    { skills: {}, answers: [] },
    ({ skills, answers }) => Object.values(skills).every(({ level }) => level in levels) && answers.every(isObject),
  );
  const untried = { level: "new", due: 0, last: 0, asked: 0, right: 0 };

  function after(standing, { right, time }) {
    const level = levels[standing.level];
    const ifRight = time >= standing.due ? level.after_right : level.after_early_right;
    const reached = right ? ifRight : level.after_miss;
    return {
      level: reached ?? standing.level,
      due: reached ? time + levels[reached].wait : standing.due,
      last: time,
      asked: standing.asked + 1,
      right: standing.right + Number(right),
    };
  }

  // Gives a function from a skill's id to its standing.
  function standings() {
    const { skills, answers } = stored.read();
    const all = { ...skills };
    for (const answer of answers) all[answer.skill] = after(all[answer.skill] ?? untried, answer);
    return (skill) => all[skill] ?? untried;
  }

  return {
    standings,
    works: () => stored.works,
    unsaved: () => stored.read().answers,
    add(skill, right) {
      stored.change(({ skills, answers }) => {
        const latest = Math.max(skills[skill]?.last ?? 0, answers.at(-1)?.time ?? 0);
        const time = Math.max(Date.now(), latest + 1); // even if the clock was put back
        return { answers: [...answers, { skill, right, time }] };
      });
    },
    // Takes what Python has on disk, and lets go of the answers that are part of it.
    adopt(skills) {
      const isUnsaved = ({ skill, time }) => time > (skills[skill]?.last ?? 0);
      stored.change(({ answers }) => ({ skills, answers: answers.filter(isUnsaved) }));
    },
  };
}

/** The round in progress with the table `id`. */
export function roundStore(id) {
  const stored = entry("course-rounds", { rounds: [] }, ({ rounds }) => rounds.every(isObject));
  return {
    load: () => stored.read().rounds.find((round) => round.id === id),
    save: (round) =>
      stored.change(({ rounds }) => ({
        rounds: [{ ...round, id }, ...rounds.filter((other) => other.id !== id)].slice(0, ROUNDS_KEPT),
      })),
  };
}

// A round of questions, one at a time. Only the first try at each counts, and the round survives a reload.
import { button } from "../shared/controls.js";
import { assign, html } from "../shared/dom.js";
import { fill } from "../shared/numbers.js";
import { cardView, isOver } from "./card.js";
import { chooser } from "./choosing.js";
import { catchStrayKeys } from "./keys.js";
import { resultList, standingList } from "./skills.js";
import { inJupyter, progressStore, roundStore } from "./storage.js";
import { verdict } from "./verdict.js";

/** Keeps the browser's answers and Python's files in step. An answer stays in the browser until Python has saved it. */
function courier(state, progress) {
  let awaited = null;
  return {
    send() {
      if (!state.live) return;
      awaited = Math.random();
      state.set({ unsaved: { message: awaited, answers: progress.unsaved() } });
    },
    receive() {
      const { message, skills } = state.get("saved");
      if (message !== awaited) return;
      awaited = null;
      progress.adopt(skills);
    },
  };
}

/** @type {Build} */
export function build(root, table, state, heading) {
  const { cards, words } = table;
  const progress = progressStore(table.levels);
  const python = courier(state, progress);
  const rounds = roundStore(table.id);
  // Until Python's first reply. A view that is shown again holds an old one, which the browser may be ahead of.
  if (state.live && !state.get("saved").message) progress.adopt(state.get("saved").skills);

  const skillList = html("div");
  const notes = html("div.note.notes", { role: "status" });
  function drawProgress() {
    python.receive();
    if (!skillList.closest("details:not([open])")) skillList.replaceChildren(standingList(table, progress.standings()));
    const isWaiting = inJupyter && !state.live && progress.unsaved().length > 0;
    const lines = [state.get("saved").problem, isWaiting && words.waiting];
    notes.textContent = [...lines, !state.live && !progress.works() && words.notKept].filter(Boolean).join(" ");
  }
  if (!cards.length) {
    root.append(skillList, notes);
    return drawProgress;
  }

  // A turn is one card with its tries. An extra one follows "Another like this", and does not count in the result.
  const round = rounds.load() ?? { turns: [], at: 0, seen: [] };
  const counted = () => round.turns.filter((turn) => !turn.extra);
  const isFirstTimeRight = ({ card, tries }) => tries.length > 0 && verdict(cards[card], tries[0]).right;
  const isAnswered = (turn) => turn.revealed || turn.tries.length > 0;
  const choose = () =>
    chooser(
      table,
      progress.standings(),
      round.seen,
      round.turns.map((turn) => turn.card),
    );
  let view = null; // of the current card; null while the result is shown

  function deal(card, extra = false) {
    const turn = { card, extra, tries: [], revealed: false, repeated: round.seen.includes(card) };
    round.turns.splice(extra ? round.at + 1 : round.turns.length, 0, turn);
    round.seen.push(card);
  }

  function turnTo(at) {
    if (at === round.turns.length && counted().length < table.length) deal(choose().next(counted().length));
    round.at = at;
    const turn = round.turns[at];
    view = turn ? cardView(table, cards[turn.card], turn, (tried) => attempt(turn, tried)) : null;
    stage.replaceChildren(view?.node ?? result());
  }

  // Buttons come and go, so the keyboard is handed on: otherwise JupyterLab would get it.
  function goTo(at) {
    turnTo(at);
    rounds.save(round);
    drawRound();
    root.focus({ preventScroll: true });
    if (root.getBoundingClientRect().top < 100) heading.scrollIntoView({ block: "nearest" });
  }

  /** With nothing tried, the learner has asked for the working. */
  function attempt(turn, tried) {
    const card = cards[turn.card];
    if (isOver(card, turn)) return;
    const isFirst = !isAnswered(turn);
    if (tried) turn.tries.push(tried);
    else turn.revealed = true;
    if (isFirst) progress.add(card.skill, isFirstTimeRight(turn));
    rounds.save(round);
    drawRound();
    drawProgress();
    if (isOver(card, turn) || !view.toFill) root.focus({ preventScroll: true });
    else {
      view.toFill().focus();
      view.toFill().select();
    }
    footing.scrollIntoView({ block: "nearest" });
    if (isFirst) python.send();
  }

  function result() {
    const results = counted().map((turn) => ({ skill: cards[turn.card].skill, right: isFirstTimeRight(turn) }));
    const lesson = table.leadsTo;
    const more = inJupyter
      ? fill(words.moreInNotebook, { lesson })
      : html("a", { href: `practice-${lesson}.html` }, words.more);
    return html("div.result", {}, resultList(table, results), lesson && html("div.why", {}, more));
  }

  function remark(turn) {
    if (turn?.repeated) return inJupyter ? words.usedUpInNotebook : words.usedUp;
    if (table.plan || (turn && (round.at > 0 || isAnswered(turn)))) return "";
    const standings = table.skills.map(({ id }) => id).map(progress.standings());
    const relevant = standings.filter(({ asked }) => asked || !table.onlyMet);
    if (!relevant.length) return words.nothingMet;
    return relevant.some(({ due }) => due <= Date.now()) ? "" : words.nothingDue;
  }

  // What can be done now, as [label, action]. Enter does the last.
  function actions(turn) {
    if (!turn) {
      const restart = () => {
        round.turns = [];
        goTo(0);
      };
      return [[words.again, restart]];
    }
    if (!isOver(cards[turn.card], turn)) {
      const reveal = [words.reveal, () => attempt(turn, null)];
      return view.submit ? [reveal, [words.check, view.submit]] : [reveal];
    }
    const isLast = round.at === round.turns.length - 1 && counted().length === table.length;
    const onward = [isLast ? words.finish : words.next, () => goTo(round.at + 1)];
    const another = () => {
      deal(choose().like(turn.card), true);
      goTo(round.at + 1);
    };
    return table.offersAnother ? [[words.another, another], onward] : [onward];
  }

  function pip(turn, place) {
    const right = turn && isAnswered(turn) ? isFirstTimeRight(turn) : null;
    const label = `${fill(words.question, { number: place + 1 })}${right === null ? "" : right ? " ✓" : " ✗"}`;
    if (!turn) return html("span.pip");
    const node = button(right === null ? "" : right ? "✓" : "✗", () => goTo(round.turns.indexOf(turn)), "pip");
    return assign(node, { "data-right": right, "aria-label": label, "aria-current": turn === round.turns[round.at] });
  }

  function drawRound() {
    const turn = round.turns[round.at];
    const number = round.turns.slice(0, round.at + 1).filter((each) => !each.extra).length;
    const answered = counted().filter(isAnswered);
    view?.draw();
    const title = !turn ? words.result : turn.extra ? words.extra : words.position;
    position.textContent = fill(title, { number, count: table.length });
    pips.replaceChildren(...Array.from({ length: table.length }, (_, place) => pip(counted()[place], place)));
    aside.textContent = remark(turn);
    const tally = { right: answered.filter(isFirstTimeRight).length, answered: answered.length };
    score.textContent = answered.length ? fill(words.score, tally) : "";
    const offered = actions(turn);
    const isMain = (label, place) => place === offered.length - 1 && label !== words.reveal;
    buttons.replaceChildren(
      ...offered.map(([label, act], place) => button(label, act, isMain(label, place) ? "button.main" : "button")),
    );
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.key !== "Enter") {
      if (view?.press(event.key.normalize("NFKC"))) event.preventDefault();
    } else if (!event.shiftKey && !target.matches("button, a, summary")) {
      event.preventDefault();
      // A key held down would race through the round.
      if (!event.repeat) buttons.querySelector(".cx-main")?.dispatchEvent(new Event("click"));
    }
  }

  const [position, aside, score] = [
    html("span.note"),
    html("div.note"),
    html("span.note", { "data-measure": "score" }),
  ];
  const [pips, stage, buttons] = [html("span.pips"), html("div"), html("span.buttons")];
  const footing = html("div.footing", {}, score, buttons);
  heading.append(position, pips);
  const standing = html("details", { toggle: drawProgress }, html("summary", {}, words.standing), skillList);
  root.append(aside, stage, footing, notes, standing);
  root.addEventListener("keydown", onKey);
  catchStrayKeys();
  turnTo(round.at);
  drawRound();
  queueMicrotask(python.send); // once the host can draw
  return drawProgress;
}

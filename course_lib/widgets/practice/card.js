// One question: its text, the boxes or options, and what is said of the answer.
import { button, input } from "../shared/controls.js";
import { assign, html } from "../shared/dom.js";
import { fill } from "../shared/numbers.js";
import { markup } from "./markup.js";
import { sectionLink } from "./skills.js";
import { readAnswer, verdict } from "./verdict.js";

const prose = (name, source) => html(`${name}.prose`, {}, markup(source));

function figure({ svg, description }) {
  return html("img.figure", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: description });
}

function optionButtons(card, turn, answer) {
  const buttons = card.options.map(({ letter, text }) =>
    button([html("i"), prose("span", text)], () => answer([letter]), "option"),
  );
  return {
    node: html("div.options", {}, buttons),
    draw(isOver) {
      card.options.forEach(({ letter, right }, place) => {
        const isMarked = turn.tries.some(([tried]) => tried === letter) || (isOver && right);
        buttons[place].firstChild.textContent = isMarked ? `${letter} ${right ? "✓" : "✗"}` : letter;
        const pressed = turn.tries.at(-1)?.[0] === letter;
        assign(buttons[place], { "data-right": isMarked ? right : null, "aria-pressed": pressed });
      });
    },
    // Both B and 2 choose the second option.
    press(key) {
      const option = card.options.find(({ letter }, place) => [letter, `${place + 1}`].includes(key.toUpperCase()));
      if (option) answer([option.letter]);
      return Boolean(option);
    },
  };
}

function numberBoxes(card, turn, answer, words, complain) {
  const boxes = card.boxes.map((_, place) =>
    input("typed", {
      type: "text",
      value: turn.tries.at(-1)?.[place],
      inputmode: card.counts ? "numeric" : null, // a phone's number pad has no slash or minus sign
      autocomplete: "off",
      spellcheck: "false",
    }),
  );
  const signs = boxes.map(() => html("b.sign"));
  const labels = card.boxes.map(({ label }, place) =>
    html("label.box", {}, prose("span", label), boxes[place], signs[place]),
  );
  const mark = (place, right) => {
    signs[place].textContent = right === null ? "" : right ? "✓" : "✗";
    assign(labels[place], { "data-right": right });
  };
  boxes.forEach((box, place) => box.addEventListener("input", () => mark(place, null)));
  const unreadable = () => boxes.find((box) => Number.isNaN(readAnswer(box.value)));

  function submit() {
    const box = unreadable();
    if (!box) return answer(boxes.map((each) => each.value));
    const isMovingOn = box !== document.activeElement && boxes.some((each) => each === document.activeElement);
    if (box.value.trim()) complain(fill(words.unreadable, { typed: box.value }));
    else if (!isMovingOn) complain(words.empty);
    box.focus();
    box.select();
  }

  const toFill = () => unreadable() ?? boxes[signs.findIndex((sign) => sign.textContent === "✗")] ?? boxes[0];
  return {
    node: html("div.boxes", {}, labels),
    submit,
    toFill,
    draw(isOver) {
      for (const box of boxes) box.readOnly = isOver;
      if (turn.tries.length) verdict(card, turn.tries.at(-1)).marks.forEach((right, place) => mark(place, right));
    },
    // The key itself then lands in the box.
    press(key) {
      if (/^[\d.,-]$/.test(key) && !boxes.some((box) => box === document.activeElement)) {
        toFill().focus();
        toFill().select();
      }
      return false;
    },
  };
}

export const isOver = (card, turn) => turn.revealed || turn.tries.some((tried) => verdict(card, tried).right);

/** `turn` holds the tries, and `answer` is called with each new one. */
export function cardView({ words, diagnoses, skills }, card, turn, answer) {
  const feedback = html("div.feedback", { role: "status" });
  const working = html("div");
  const complain = (text) => feedback.replaceChildren(html("div.why", {}, text));
  /** @type {{ node: Node, draw: Function, press: Function, submit?: Function, toFill?: () => HTMLInputElement }} */
  const form = card.options ? optionButtons(card, turn, answer) : numberBoxes(card, turn, answer, words, complain);
  const hint = card.options ? words.chooseHint : card.counts ? words.countHint : words.numberHint;

  function said(over) {
    if (!turn.tries.length) return over ? "" : html("div.note", {}, hint);
    const { right, why } = verdict(card, turn.tries.at(-1));
    const reason = why === null ? !over && words.retry : prose("span", diagnoses[why]);
    return html("div.why", { "data-right": right }, html("b", {}, right ? words.right : words.wrong), " ", reason);
  }

  function solution() {
    const skill = skills.find(({ id }) => id === card.skill);
    return html(
      "div.solution",
      {},
      html("b", {}, words.working),
      prose("div", card.working),
      html("div.note", {}, words.taught, sectionLink(skill)),
    );
  }

  const question = [prose("div.question", card.text), card.figure && figure(card.figure)];
  return {
    ...form,
    node: html("div.card", { "data-card": turn.card }, question, form.node, feedback, working),
    draw() {
      const over = isOver(card, turn);
      form.draw(over);
      feedback.replaceChildren(said(over));
      working.replaceChildren(over ? solution() : "");
    },
  };
}

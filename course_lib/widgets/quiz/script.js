// Multiple-choice questions, one at a time.
import { button } from "../shared/controls.js";
import { assign, html, show, write } from "../shared/dom.js";
import { fill } from "../shared/numbers.js";

/** @type {Build} */
export function build(root, { words, questions }, _state, heading) {
  const withCode = (text) => text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? html("code", {}, part) : part));
  let current = 0;
  let tried = questions.map(() => []); // for each question, the options chosen, in order

  function turnTo(index) {
    current = index;
    draw();
  }

  // Questions and explanations lie on top of one another, so the quiz never changes height.
  const cards = questions.map((question, index) => {
    const options = question.options.map((option, place) =>
      button(
        [html("i"), html("span", {}, withCode(option.text))],
        () => {
          tried[index].push(place);
          draw();
        },
        "option",
      ),
    );
    const prompt = html("div.note", {}, words.choose);
    const reasons = question.options.map(({ right, why }) =>
      html("div.why", { "data-right": right }, html("b", {}, right ? words.right : words.wrong), " ", withCode(why)),
    );
    const node = html(
      "div.card",
      {},
      html("div.question", {}, withCode(question.text)),
      options,
      html("div.stack", { "aria-live": "polite" }, prompt, reasons),
    );
    return { node, options, prompt, reasons };
  });
  const pages = questions.map((_, index) =>
    assign(
      button(String(index + 1), () => turnTo(index), "button.page"),
      { "aria-label": fill(words.question, { number: index + 1 }) },
    ),
  );
  const score = html("span.note", { "data-measure": "score" });
  const onward = button("", () => {
    if (current === questions.length - 1) tried = questions.map(() => []);
    turnTo((current + 1) % questions.length);
  });
  heading.append(html("span.buttons", {}, pages));
  root.append(
    html(
      "div.stack",
      {},
      cards.map((card) => card.node),
    ),
    html("div.footing", {}, score, onward),
  );

  function draw() {
    const firstTime = questions.map((question, index) => question.options[tried[index][0]]?.right);
    cards.forEach(({ node, options, prompt, reasons }, index) => {
      show(node, index === current);
      show(prompt, tried[index].length === 0);
      options.forEach((option, place) => {
        const verdict = tried[index].includes(place) ? questions[index].options[place].right : null;
        write(option.firstChild, verdict === null ? String.fromCharCode(65 + place) : verdict ? "✓" : "✗");
        assign(option, { "data-right": verdict, "aria-pressed": tried[index].at(-1) === place });
        show(reasons[place], tried[index].at(-1) === place);
      });
      write(pages[index], `${index + 1}${firstTime[index] === undefined ? "" : firstTime[index] ? " ✓" : " ✗"}`);
      assign(pages[index], { "aria-pressed": index === current });
    });
    const answered = firstTime.filter((right) => right !== undefined);
    write(score, fill(words.score, { right: answered.filter(Boolean).length, answered: answered.length }));
    show(score, answered.length > 0);
    write(onward, current === questions.length - 1 ? words.again : words.next);
  }
  return draw;
}

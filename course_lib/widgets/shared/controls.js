// Buttons and sliders.
import { assign, html, write } from "./dom.js";
import { nearest, number } from "./numbers.js";

export const button = (text, click, classes = "button") => html(`button.${classes}`, { type: "button", click }, text);

/** @param {Attributes} attributes */
export const input = (look, attributes) => /** @type {HTMLInputElement} */ (html(`input.${look}`, attributes));

// A slider over a list of values, which reports the value and not its place in the list.
export function range(label, values, choose) {
  const node = input("range", { type: "range", min: 0, max: values.length - 1, step: 1, "aria-label": label });
  node.addEventListener("input", () => choose(values[node.valueAsNumber]));
  return {
    node,
    draw(value, spoken) {
      node.valueAsNumber = nearest(values, value);
      assign(node, { "aria-valuetext": spoken });
    },
  };
}

// A labelled slider for one name in the state. `draw` returns the index of the value.
export function slider(state, name, label, values, format = number) {
  const control = range(label, values, (value) => state.set({ [name]: value }));
  const shown = html("b");
  return {
    node: html("label.slider", { "data-slider": name }, html("span", {}, label), shown, control.node),
    draw() {
      const index = nearest(values, state.get(name));
      write(shown, format(values[index]));
      control.draw(values[index], shown.textContent);
      return index;
    },
  };
}

// Makes a grid of buttons one tab stop, within which the arrow keys move.
export function arrowKeys(buttons, columns) {
  const enter = (chosen) => buttons.forEach((each) => (each.tabIndex = each === chosen ? 0 : -1));
  buttons.forEach((node, index) =>
    assign(node, {
      focus: () => enter(node),
      keydown(event) {
        const move = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns(), ArrowDown: columns() }[event.key];
        if (!move) return;
        event.preventDefault();
        buttons[index + move]?.focus();
      },
    }),
  );
  enter(buttons[0]);
}

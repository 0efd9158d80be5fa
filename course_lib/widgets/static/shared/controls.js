// Buttons and sliders.

const button = (text, click, classes = "button") => html(`button.${classes}`, { type: "button", click }, text);

// A slider over a list of values, which reports the value and not its place in the list.
function range(label, values, choose) {
  const node = html("input.range", { type: "range", min: 0, max: values.length - 1, step: 1, "aria-label": label });
  node.addEventListener("input", () => choose(values[node.valueAsNumber]));
  return {
    node,
    draw(value, spoken) {
      node.value = nearest(values, value);
      assign(node, { "aria-valuetext": spoken });
    },
  };
}

// A labelled slider for one name in the state. `draw` returns the index of the value.
function slider(state, name, label, values, format = number) {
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

// The threshold's slider, to stand under a score axis, and the box in which to type one.
function thresholdControls(root, words, values, choose) {
  const control = range(words.threshold, values, choose);
  const box = html("input.typed", { type: "text", "aria-label": words.typeThreshold, spellcheck: "false" });
  let current;
  box.addEventListener("change", () => {
    const text = box.value
      .normalize("NFKC")
      .trim()
      .replace("−", "-")
      .replace(/∞|inf(inity)?/i, "Infinity");
    const value = Number(/^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text) ? text.replaceAll(",", "") : text);
    box.value = number(current);
    if (text && !Number.isNaN(value)) choose(value);
  });
  const ends = html("div.ends", {}, html("span", {}, words.everything), html("span", {}, words.nothing));
  return {
    track: html("div.track", {}, control.node, ends),
    box: html("label.threshold", {}, words.threshold, box),
    draw(threshold, counts) {
      current = threshold;
      root.dataset.threshold = threshold;
      box.value = number(threshold);
      const spoken = CELLS.map((cell) => `${words.cells[cell]} ${counts[cell]}`);
      control.draw(threshold, [box.value, ...spoken].join(", "));
    },
  };
}

// JSON has no infinity.
const jsonThreshold = (value) => (Number.isFinite(value) ? value : String(value));

// Makes a grid of buttons one tab stop, within which the arrow keys move.
function arrowKeys(buttons, columns) {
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

// In a notebook, the state is the widget's model. The picture changes at once; Python hears a few times a second.
import { mount } from "../shared/mount.js";

const PAUSE_BETWEEN_MESSAGES = 100; // milliseconds

/** @param {Build} build */
export const notebookWidget = (build) => ({
  render({ model, el: host }) {
    let draw;
    let unsent = {};
    let resting = false;

    function send() {
      const changes = Object.entries(unsent);
      if (!changes.length) return;
      for (const [name, value] of changes) model.set(name, value);
      unsent = {};
      model.save_changes();
      if (resting) return;
      resting = true;
      setTimeout(() => {
        resting = false;
        send();
      }, PAUSE_BETWEEN_MESSAGES);
    }

    const state = {
      live: true,
      get: (name) => unsent[name] ?? model.get(name),
      set(changes) {
        Object.assign(unsent, changes);
        draw();
        if (!resting) send();
      },
    };
    // A finished gesture is sent without delay, so that the next cell to run sees it.
    for (const type of ["change", "click", "pointerup"]) host.addEventListener(type, send);

    function start() {
      draw = mount(host, model.get("_spec"), state, build);
    }
    start();
    model.on("change:_spec", start);
    for (const name of Object.keys(model.get("_spec").state))
      model.on(`change:${name}`, () => name in unsent || draw());
  },
});

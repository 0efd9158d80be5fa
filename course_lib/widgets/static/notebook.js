// In a notebook, the state is the widget's model.

export default {
  render({ model, el: host }) {
    const state = {
      live: true,
      get: (name) => model.get(name),
      set(changes) {
        for (const [name, value] of Object.entries(changes)) model.set(name, value);
        model.save_changes();
      },
    };
    let draw;
    const start = () => (draw = mount(host, model.get("_spec"), state));
    start();
    model.on("change:_spec", start);
    for (const name of Object.keys(model.get("_spec").state)) model.on(`change:${name}`, () => draw());
  },
};

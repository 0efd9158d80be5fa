// On a plain page, each fragment keeps its own state.

function mountFragments() {
  for (const script of document.querySelectorAll('.cx-embed > script[type="application/json"]')) {
    const spec = JSON.parse(script.textContent);
    const draw = mount(script.parentElement, spec, {
      live: false,
      get: (name) => spec.state[name],
      set(changes) {
        Object.assign(spec.state, changes);
        draw();
      },
    });
  }
}

if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", mountFragments);
else mountFragments();

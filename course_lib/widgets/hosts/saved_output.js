// An explorer's output in JupyterLab or Notebook. While its kernel lives it is the widget. Otherwise it runs alone,
// from the spec saved in the notebook.
import { html } from "../shared/dom.js";
import { mountAlone } from "../shared/mount.js";
import { number } from "../shared/numbers.js";

const WIDGET = "application/vnd.jupyter.widget-view+json";

// A property of the nearest part of JupyterLab, around this one, that has it.
const around = (part, name) => part && (part[name] ?? around(part.parent, name));

// After a reload, the page has yet to hear of the widgets that the kernel still holds.
async function kernelHolds(session, id) {
  await session.ready;
  const reply = await session.session?.kernel?.requestCommInfo({ target_name: "jupyter.widget" }).catch(() => null);
  return Boolean(reply?.content.comms?.[id]);
}

// A link such as "03_precision_recall_f1.ipynb#Heading" opens inside JupyterLab, as one in Markdown does.
async function followLink(event, { resolver, linkHandler }) {
  const link = event.target.closest("a[data-notebook]");
  if (!link || !resolver || !linkHandler) return;
  event.preventDefault();
  const [path, heading] = link.getAttribute("href").split("#");
  const opener = document.body.appendChild(html("a"));
  const notebook = decodeURIComponent(await resolver.resolveUrl(path));
  linkHandler.handleLink(opener, notebook, heading && `#${decodeURIComponent(heading)}`);
  opener.click();
  opener.remove();
}

/**
 * Returns JupyterLab's description of a renderer.
 * @param {*} lumino JupyterLab's own copy of @lumino/widgets
 * @param {{ mimeType: string, version: number, style: string }} course
 * @param {Record<string, Build>} kinds
 */
export function savedOutputRenderer(lumino, course, kinds) {
  const { Panel, Widget } = lumino;
  document.head.append(html("style", {}, course.style));

  class ExplorerOutput extends Panel {
    constructor(options) {
      super();
      this.options = options;
      this.node.addEventListener("click", (event) => followLink(event, options));
      this.attached = new Promise((resolve) => {
        this.onAfterAttach = resolve;
      });
    }

    async renderModel(model) {
      this.latest = model;
      await this.attached; // a saved output is rendered before it has a place in its notebook
      if (this.isDisposed || this.latest !== model) return;
      const id = model.trusted && model.data[WIDGET]?.model_id;
      const session = around(this, "sessionContext");
      // Outside a notebook or console, as in an Output widget, there is no kernel to ask.
      if (id && (!session || session.session?.kernel?.hasComm(id)) && this.showAs(WIDGET, model)) return;
      this.showAlone(model);
      if (!id || !session) return;
      kernelHolds(session, id).then(
        (held) => held && !this.isDisposed && this.latest === model && this.showAs(WIDGET, model),
      );
    }

    showAlone(model) {
      const spec = model.data[course.mimeType];
      // A table saved by another version may not suit this script, so its still is shown.
      if (spec.version !== course.version || !Object.hasOwn(kinds, spec.kind)) {
        const still = ["image/png", "text/markdown", "text/plain"].find((type) => type in model.data);
        if (still) this.showAs(still, model);
        return;
      }
      const host = new Widget();
      mountAlone(host.node, spec, kinds[spec.kind]);
      this.showOnly(host);
    }

    // Hands the output to another renderer, and says whether there was one.
    showAs(mimeType, model) {
      const factory = around(this, "rendermime")?.getFactory(mimeType);
      if (!factory) return false;
      const renderer = factory.createRenderer({ ...this.options, mimeType });
      this.showOnly(renderer);
      renderer.renderModel(model);
      return true;
    }

    showOnly(child) {
      for (const old of [...this.widgets]) old.dispose();
      this.addWidget(child);
    }
  }

  return {
    id: "course-explorers:renderer",
    dataType: "json",
    rank: -20, // lower wins, and the widget's own renderer has -10
    // Safe in an untrusted notebook: a spec is data, and its text is only ever shown as text.
    rendererFactory: {
      safe: true,
      mimeTypes: [course.mimeType],
      createRenderer: (options) => new ExplorerOutput(options),
    },
  };
}

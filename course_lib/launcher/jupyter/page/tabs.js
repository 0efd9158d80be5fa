// A lesson, its worksheet and its solution share a file name. Their tabs say which is which.
import { courseFile } from "./server.js";

// Giving a document's title another label would rename its file, so only what is drawn changes.
export function nameTabs(dock, words) {
  const [{ renderer }] = dock.tabBars(); // all bars share it
  const renderLabel = renderer.renderLabel.bind(renderer);
  renderer.renderLabel = (data) => {
    const file = courseFile(data.title.owner.context?.path);
    return renderLabel(file ? { ...data, title: { label: words[file.part].replace("NN", file.number) } } : data);
  };
  for (const bar of dock.tabBars()) bar.update();
}

// A lesson, its worksheet and its solution share a file name. Their tabs say which is which.
import { courseFile } from "./server.js";

function labelOf(path, words) {
  if (/^notebooks\/\w+\/practice\.ipynb$/.test(path)) return words.practice;
  const file = courseFile(path);
  return file && words[file.part].replace("NN", file.number);
}

// Giving a document's title another label would rename its file, so only what is drawn changes.
export function nameTabs(dock, words) {
  const [{ renderer }] = dock.tabBars(); // all bars share it
  const renderLabel = renderer.renderLabel.bind(renderer);
  renderer.renderLabel = (data) => {
    const label = labelOf(data.title.owner.context?.path, words);
    return renderLabel(label ? { ...data, title: { label } } : data);
  };
  for (const bar of dock.tabBars()) bar.update();
}

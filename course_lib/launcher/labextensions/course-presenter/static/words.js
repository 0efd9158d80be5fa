const ENGLISH = {
  keys: "→ ← steps    F full screen    N notes    C code    Enter edit    Ctrl+Enter run    R undo",
  running: "Running the code…",
  trial: "A trial: Ctrl+Enter runs it, then R undoes it, Ctrl+S keeps it",
  failed: "The code fails on slide",
  failedUnseen: "Code that is on no slide fails:",
  saved: "Saved",
  goTo: "Enter goes to slide",
  back: "Previous step",
  next: "Next step",
  edit: "Edit the deck",
  present: "Back to the slides",
  notes: "Speaker notes",
  coming: "Next: ",
  closed: "The slides are not on show.",
};
const CHINESE = {
  keys: "→ ← 翻页    F 全屏    N 讲稿    C 代码    Enter 编辑    Ctrl+Enter 运行    R 还原",
  running: "正在运行代码……",
  trial: "临时修改：Ctrl+Enter 运行，之后按 R 还原，Ctrl+S 保存",
  failed: "代码出错的页码：",
  failedUnseen: "不在幻灯片上的代码出错了：",
  saved: "已保存",
  goTo: "按 Enter 跳到页码",
  back: "上一步",
  next: "下一步",
  edit: "编辑课件",
  present: "回到放映",
  notes: "讲稿",
  coming: "下一步：",
  closed: "幻灯片没有在放映。",
};

export const words = () => (document.documentElement.lang.startsWith("zh") ? CHINESE : ENGLISH);

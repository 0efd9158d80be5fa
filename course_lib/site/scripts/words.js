// Text as the terms that search compares. Chinese has no spaces, so its terms are the pairs of neighbouring characters.
const RUNS = /\p{Script=Han}+|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu;
const CHINESE = /\p{Script=Han}/u;
// The words that make a question of a topic.
const ASKING_IN_CHINESE =
  /请问|为什么|什么是|什么叫|是什么|有什么|什么|啥是|是啥|怎么样|怎么算|怎么|怎样|如何|意思|含义|区别|[的吗呢与]|(?<![调求总])和/g;
const ASKING_IN_ENGLISH = /\b(what's|what|why|how|when|which|is|are|do|does|i|an?|the|of|to|in|and|vs|versus)\b/g;
// Other ways to write a name, and the course's. Different words for one idea are found through the glossary.
/** @type {[RegExp, string][]} */
const SPELLINGS = [
  [/\bf1?[\s-]*(scores?\b|measures?\b|分数|得分|度量|值)/g, "f1 "],
  [/(?<=[a-z]{2})\s*(分数|得分|指标|值|图)/g, " "],
  [/\bp-r\b/g, "pr"],
  [/\bf[\s_-]*beta\b/g, "fβ"],
  [/(?<=[真假])阳性?率/g, "正例率"],
];

const plain = (text) => text.normalize("NFKC").toLowerCase();
const runs = (text) => plain(text).match(RUNS) ?? [];
const singular = (word) =>
  word
    .replace(/matrices/, "matrix")
    .replace(/(?<=..)ies$/, "y")
    .replace(/(?<=ss)es$|(?<=..[^s])s$/, "");

function terms(run) {
  if (!CHINESE.test(run)) return [singular(run)];
  const characters = [...run];
  return characters.length === 1 ? characters : characters.slice(1).map((second, index) => characters[index] + second);
}

/** Single characters too, for a query of one. */
export const indexTerms = (text) => runs(text).flatMap((run) => [...terms(run), ...(CHINESE.test(run) ? run : [])]);

export const queryTerms = (topic) => runs(topic).flatMap(terms);

/** What a query asks about: "召回率" for "什么是召回率？". */
export function topicOf(query) {
  let topic = plain(query);
  for (const [other, ours] of SPELLINGS) topic = topic.replace(other, ours);
  topic = topic.replace(ASKING_IN_CHINESE, " ").replace(ASKING_IN_ENGLISH, " ");
  return runs(topic).length ? topic : query;
}

/** Without spaces or punctuation, so that "ROC曲线" is found in "ROC 曲线" and "true-positive" in "true positive". */
export const squeezed = (text) => runs(text).map(singular).join("");

export const isChinese = (term) => CHINESE.test(term);

// Lists of skills, each with a link to the section that teaches it.
import { html } from "../shared/dom.js";
import { fill } from "../shared/numbers.js";
import { inJupyter } from "./storage.js";

const DAY = 86400000;

export function sectionLink({ section, notebook, page }) {
  const href = inJupyter ? notebook : page;
  // Only a path: a table may come from anyone, and must not bring a "javascript:" address.
  if (!/^[\w.]+(\/|\.ipynb|\.html)/.test(href ?? "")) return section;
  return html("a", { href, "data-notebook": inJupyter || null }, section);
}

const row = (skill, look, badge, notes = []) =>
  html(
    "li",
    { "data-skill": skill.id, "data-level": look },
    html("span.skill", {}, html("span", {}, skill.title), html("span.note", {}, sectionLink(skill))),
    html(
      "span.level",
      {},
      html("b", {}, badge),
      notes.map((note) => html("span.note", {}, note)),
    ),
  );

export function standingList({ skills, levels, words }, standingOf) {
  function notes({ due, asked, right }) {
    const days = Math.ceil((due - Date.now()) / DAY);
    const when = days <= 0 ? words.due : days === 1 ? words.dueTomorrow : fill(words.dueLater, { days });
    return asked ? [fill(words.tally, { asked, right }), when] : [];
  }
  const rows = skills.map((skill) => {
    const standing = standingOf(skill.id);
    return row(skill, standing.level, levels[standing.level].title, notes(standing));
  });
  return html("ul.skills", {}, rows);
}

/** One round's result by skill, with the missed ones first. */
export function resultList({ skills, words }, results) {
  const tallies = skills.map((skill) => {
    const own = results.filter((result) => result.skill === skill.id);
    return { skill, asked: own.length, right: own.filter((result) => result.right).length };
  });
  const rows = tallies
    .filter(({ asked }) => asked)
    .sort((a, b) => a.right / a.asked - b.right / b.asked)
    .map(({ skill, asked, right }) =>
      row(skill, right < asked ? "missed" : "good", fill(words.tally, { asked, right })),
    );
  return html("ul.skills", {}, rows);
}

/** docs/figures.md describes the element as it is. */

import assert from "node:assert/strict";
import { test } from "node:test";
import tables from "../../www/generated/settings.js";
import { readText } from "../node/support.js";
import { openFigure, set } from "./driving.js";

const manual = readText("docs/figures.md");
const captures = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);
const codes = (text) => captures(text, /`(.*?)`/g);
const section = (title) => manual.split(/^## /m).find((part) => part.startsWith(title));
const rowsOf = (title) => captures(section(title), /^\| (`.*)\|$/gm).map((row) => row.split("|"));

test("the manual names every attribute, and every figure of the lesson", () => {
  const settings = new Set(Object.values(tables).flatMap(Object.keys));
  assert.deepEqual(
    rowsOf("Attributes")
      .flatMap(([name]) => codes(name))
      .sort(),
    ["figure", ...settings].sort(),
  );
  const ids = captures(readText("index.html"), /<mix-scope id="(.*?)"/g);
  assert.deepEqual(codes(section("Links").match(/The ids are[^.]*/)[0]), ids);
});

test("the manual lists each figure's panels, controls and facts", async (t) => {
  const figure = await openFigure(t, 'row="1" step="1"');
  const facts = codes(section("The snapshot"));
  for (const [name, , panels, controls] of rowsOf("Figures").map((row) => row.map(codes))) {
    // The message about a wrong list names all that it may hold.
    const choices = (list) =>
      figure.evaluate(
        (element, attributes) => {
          try {
            element.check(attributes);
          } catch ({ message }) {
            return message.match(/ of ([a-z, ]+)\.$/)[1].split(", ");
          }
        },
        { figure: name[0], [list]: "?" },
      );
    assert.deepEqual(await choices("panels"), panels);
    assert.deepEqual(await choices("controls"), [...controls, "numbers", "present", "export", "embed"]);
    const snapshot = await set(figure, { figure: name[0], panels: panels.join() });
    assert.deepEqual(
      Object.keys(snapshot).filter((fact) => !facts.includes(fact)),
      [],
    );
  }
});

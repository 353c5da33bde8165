/** Runs both notebooks of dist/lab.zip in a real kernel. */

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import type { Project } from "../installs/project.ts";

interface Output {
  output_type: string;
  name?: string;
  text?: string[];
  ename?: string;
  evalue?: string;
  data?: Record<string, unknown>;
}

interface Cell {
  source: string[];
  outputs?: Output[];
}

const VALIDATE = "import json, nbformat, sys; nbformat.validate(json.load(open(sys.argv[1], encoding='utf-8')))";

const isCheck = ({ source, outputs }: Cell): boolean => outputs !== undefined && /^check\./.test(source.join(""));

/** What a cell printed or raised. */
const said = ({ outputs = [] }: Cell): string =>
  outputs.map(({ text = [], ename, evalue }) => (ename ? `${ename}: ${evalue}` : text.join(""))).join("");

function unpack(folder: string): void {
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync("dist/lab.zip")))) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
}

/** Validates a notebook, and runs every cell, even after an error. */
function execute(project: Project, name: string): Cell[] {
  const path = project.path(`lab/${name}`);
  project.run("python", "-c", VALIDATE, path);
  const options = ["--to=notebook", "--execute", "--inplace", "--allow-errors", "--log-level=ERROR"];
  project.run("jupyter", "nbconvert", ...options, "--ExecutePreprocessor.timeout=300", path);
  return JSON.parse(readFileSync(path, "utf8")).cells;
}

/** The project must have Jupyter, numpy and matplotlib. */
export function checkLab(project: Project): void {
  unpack(project.folder);

  const solution = execute(project, "em-lab-solution.ipynb");
  for (const cell of solution) {
    const { source, outputs = [] } = cell;
    const errors = outputs.filter(({ output_type }) => output_type === "error");
    assert.equal(errors.length, 0, `The solution fails with ${said(cell)}\nin:\n${source.join("")}`);
    const isDrawn = outputs.some(({ data }) => data?.["image/png"]);
    assert.ok(isDrawn || !source.join("").includes("plt.show()"), `No picture came from:\n${source.join("")}`);
  }
  const verdicts = solution.filter(isCheck).map(said);
  for (const verdict of verdicts) assert.match(verdict, /^Passed/);
  assert.match(verdicts.at(-1) ?? "", /^Passed: all \d+ checks/);
  console.log(verdicts.join("").trim());

  const refusals = execute(project, "em-lab.ipynb").filter(isCheck).map(said);
  assert.equal(refusals.length, verdicts.length, "The two notebooks have different numbers of checks.");
  assert.match(refusals.pop() ?? "", /^NotYet: These checks have not passed/);
  for (const refusal of refusals) assert.match(refusal, /^NotYet: \w+ is not written yet/);
}

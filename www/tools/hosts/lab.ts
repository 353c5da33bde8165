/** Runs both notebooks of dist/lab.zip in a real kernel. */

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { runBeside } from "../shell.ts";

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
async function execute(bin: string, folder: string, name: string): Promise<Cell[]> {
  // The user's own settings and kernels are neither read nor changed.
  const settings = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR", "MPLCONFIGDIR"];
  const env = {
    ...Object.fromEntries(settings.map((variable) => [variable, join(folder, variable)])),
    PATH: `${bin}${delimiter}${process.env.PATH}`,
  };
  const path = join(folder, "lab", name);
  await runBeside(join(bin, "python"), ["-c", VALIDATE, path], env);
  const options = ["--to=notebook", "--execute", "--inplace", "--allow-errors", "--log-level=ERROR"];
  await runBeside(join(bin, "jupyter"), ["nbconvert", ...options, "--ExecutePreprocessor.timeout=300", path], env);
  return JSON.parse(readFileSync(path, "utf8")).cells;
}

/** `bin` is that of a Python environment with jupyterlab, numpy and matplotlib, and `folder` is empty. */
export async function checkLab(bin: string, folder: string): Promise<void> {
  unpack(folder);

  const solution = await execute(bin, folder, "em-lab-solution.ipynb");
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

  const refusals = (await execute(bin, folder, "em-lab.ipynb")).filter(isCheck).map(said);
  assert.equal(refusals.length, verdicts.length, "The two notebooks have different numbers of checks.");
  assert.match(refusals.pop() ?? "", /^NotYet: These checks have not passed/);
  for (const refusal of refusals) assert.match(refusal, /^NotYet: \w+ is not written yet/);
}

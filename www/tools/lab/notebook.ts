/**
 * Jupyter notebooks from a Python file in the percent format: `# %%` begins a cell of code, and `# %% [markdown]` one of
 * prose. The lines from `# BEGIN SOLUTION` to `# END SOLUTION` are left out of the student's edition.
 */

export type Edition = "student" | "solution";

interface Cell {
  id: string;
  cell_type: "code" | "markdown";
  metadata: object;
  source: string[];
  execution_count?: null;
  outputs?: never[];
}

const SOLUTION = /^( *)# BEGIN SOLUTION\n(.*?)\n *# END SOLUTION$/gms;

const METADATA = {
  kernelspec: { name: "python3", display_name: "Python 3", language: "python" },
  language_info: { name: "python" },
};

function blank(isProse: boolean, indent: string): string {
  if (isProse) return "# *Your answer:*";
  return indent ? `${indent}raise NotImplementedError` : "# Try it here.";
}

function cell(text: string, index: number, edition: Edition): Cell {
  const isProse = text.startsWith(" [markdown]");
  const body = text.slice(text.indexOf("\n") + 1).trim();
  if (/(BEGIN|END) SOLUTION/.test(body.replace(SOLUTION, "$2")))
    throw new Error(`The marks of a solution do not pair up in this cell:\n${body}`);
  const chosen = body.replace(SOLUTION, (_, indent: string, answer: string) =>
    edition === "solution" ? answer : blank(isProse, indent),
  );
  const source = (isProse ? chosen.replace(/^# ?/gm, "") : chosen).split(/(?<=\n)/);
  const shared = { id: `cell-${index + 1}`, metadata: {}, source };
  return isProse
    ? { cell_type: "markdown", ...shared }
    : { cell_type: "code", ...shared, execution_count: null, outputs: [] };
}

/** The text of an .ipynb file, in nbformat 4.5. */
export function notebook(script: string, edition: Edition): string {
  const [, ...texts] = script.replaceAll("\r\n", "\n").split(/^# %%/m);
  const cells = texts.map((text, index) => cell(text, index, edition));
  return `${JSON.stringify({ cells, metadata: METADATA, nbformat: 4, nbformat_minor: 5 }, null, 1)}\n`;
}

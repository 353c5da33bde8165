/** Finds the programs that other people's projects use, or installs them into .tools/. */

import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import which from "which";
import { outputOf, run } from "../shell.ts";
import type { Environment } from "./project.ts";

const FOLDER = resolve(".tools/programs");

export const quarto = (): Environment => onPath("quarto") ?? fromConda("quarto", "Quarto, from https://quarto.org");

export const hugo = (): Environment => onPath("hugo") ?? fromConda("hugo", "Hugo, from https://gohugo.io");

/** The latest Slidev, Astro and Vitest refuse the oldest Node that mixscope supports. */
export const recentNode = (): Environment => (nodeMajor() >= 24 ? {} : fromConda("nodejs=24", "Node 24 or later"));

export const oldestNode = (): Environment => (nodeMajor() === 20 ? {} : fromConda("nodejs=20", "Node 20"));

export function latex(): Environment {
  const found = onPath("pdflatex");
  if (found) return found;
  throw new Error(
    "This needs pdflatex and Beamer. On Debian: apt-get install texlive-latex-recommended texlive-pictures",
  );
}

/** One virtual environment serves every project. */
export function python(...packages: string[]): Environment {
  const home = join(FOLDER, "python");
  const programs = join(home, process.platform === "win32" ? "Scripts" : "bin");
  if (!which.sync("pip", { path: programs, nothrow: true })) {
    const system = ["python3", "python"].find((name) => outputOf(name, ["--version"])?.startsWith("Python 3"));
    if (!system) throw new Error("This needs Python 3 on the PATH, from https://www.python.org.");
    run(system, ["-m", "venv", home]);
  }
  run(join(programs, "pip"), ["install", "--quiet", "--disable-pip-version-check", ...packages]);
  return { folders: [programs] };
}

const nodeMajor = (): number => Number(/\d+/.exec(outputOf("node", ["--version"]) ?? "")?.[0]);

const onPath = (program: string): Environment | undefined => (which.sync(program, { nothrow: true }) ? {} : undefined);

function fromConda(request: string, name: string): Environment {
  if (!onPath("micromamba"))
    throw new Error(`This needs ${name}. Put it on the PATH, or micromamba, which can fetch it.`);
  const home = join(FOLDER, request.replace("=", "-"));
  if (!existsSync(join(home, "conda-meta/history"))) {
    console.log(`Installing ${request} from conda-forge into .tools/, once.`);
    run("micromamba", [
      "create",
      "--yes",
      "--quiet",
      "--prefix",
      home,
      "--override-channels",
      "-c",
      "conda-forge",
      request,
    ]);
  }
  // Quarto finds its parts by variables that only activation sets.
  const report = "JSON.stringify({ ...process.env, PATH: process.env.PATH })";
  const activated = outputOf("micromamba", ["run", "--prefix", home, process.execPath, "--print", report]);
  if (!activated) throw new Error(`micromamba cannot activate ${home}. Delete that folder, and try again.`);
  const { PATH = "", ...all }: Record<string, string> = JSON.parse(activated);
  const changed = Object.entries(all).filter(([name, value]) => process.env[name] !== value && !/^path$/i.test(name));
  const folders = PATH.split(delimiter).filter((folder) => folder.startsWith(home));
  return { folders, variables: Object.fromEntries(changed) };
}

/** The licence notices of the libraries that are bundled into what is published. */

import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { TARGET } from "./setup.ts";
import { outputOf } from "./shell.ts";

/**
 * comlink and fflate are in the package, lit-html in both scripts, gifenc in the second, the next three in the third,
 * and the rest in the lecture. reveal.js has fitty inside it without its notice, so it is installed for that alone.
 */
const IN_PACKAGE = ["comlink", "fflate"];
const BUNDLED_PACKAGES = [
  ...IN_PACKAGE,
  "lit-html",
  "gifenc",
  "read-excel-file",
  "saxen",
  "worker-f",
  "reveal.js",
  "fitty",
  "marked",
  "temml",
];

/** The licence file of these crates is a broken link. plotters-canvas has the text that it leads to. */
const BORROWS_LICENCE = ["plotters", "plotters-backend", "plotters-svg"];

/** Cargo does not list these, though every module has them. All three offer the MIT licence. */
const STANDARD_LIBRARY = `The Rust standard library, with dlmalloc and hashbrown

Copyright (c) The Rust Project Developers
Copyright (c) 2014 Alex Crichton
Copyright (c) 2016 Amanieu d'Antras`;

export const DIGITS_NOTICE =
  "The digits are MNIST, by Yann LeCun, Corinna Cortes and Christopher Burges, reduced to one bit a pixel. " +
  "Licence: CC BY-SA 3.0, https://creativecommons.org/licenses/by-sa/3.0/ ";

export const FONT_NOTICE = "The font is cut from STIX Two Math, by the STIX Fonts Project Authors. Licence: OFL 1.1. ";

/** All that is published, or the npm package's one module. */
type Scope = "site" | "package";

interface Library {
  name: string;
  version: string;
  license: string;
  manifest_path: string;
}

export function cargoMetadata(): { target_directory: string; packages: Library[] } {
  return JSON.parse(
    outputOf("cargo", ["metadata", "--format-version=1", "--all-features", "--filter-platform", TARGET]) ?? "",
  );
}

function libraries(scope: Scope): Library[] {
  const roots = scope === "site" ? "--workspace" : "--package=mixscope-library";
  const edges = ["--edges", "normal,no-proc-macro", roots, "--target", TARGET, "--prefix", "none"];
  const linked = (outputOf("cargo", ["tree", ...edges]) ?? "").split("\n").map((line) => line.split(" ", 2).join(" "));
  const crates = cargoMetadata().packages.filter(
    ({ name, version }) => linked.includes(`${name} v${version}`) && !name.startsWith("mixscope-"),
  );
  const manifests = (scope === "site" ? BUNDLED_PACKAGES : IN_PACKAGE).map(
    (name) => `node_modules/${name}/package.json`,
  );
  return [...crates, ...manifests.map((path) => ({ ...JSON.parse(readFileSync(path, "utf8")), manifest_path: path }))];
}

/** Each distinct text once, after the libraries that it covers. */
export function notices(scope: Scope = "site"): string {
  const covered = new Map<string, string[]>();
  const all = libraries(scope);
  const lender = all.find(({ name }) => name === "plotters-canvas");
  for (const { name, version, license, manifest_path } of all) {
    const folder = dirname(lender && BORROWS_LICENCE.includes(name) ? lender.manifest_path : manifest_path);
    const files = readdirSync(folder).filter((file) => /^(LICEN[CS]E|NOTICE)/i.test(file));
    // Where there is a choice of licence, mixscope takes MIT, like its own.
    const chosen =
      / OR |\//.test(license) && !license.includes(" AND ") ? files.filter((file) => /MIT/i.test(file)) : [];
    const texts = (chosen.length > 0 ? chosen : files).map((file) => readFileSync(`${folder}/${file}`, "utf8").trim());
    const text = texts.join("\n\n");
    if (!/permission|permitted/i.test(text)) throw new Error(`${folder} has no text of the licence of ${name}.`);
    covered.set(text, [...(covered.get(text) ?? []), `${name} ${version}`]);
  }
  const own = readFileSync("LICENSE", "utf8").trim();
  const data = `The data sets\n\n${readFileSync("www/data/README.md", "utf8").match(/^\|.*/gm)?.join("\n")}`;
  const font = `${FONT_NOTICE.trim()}\n\n${readFileSync("www/fonts/OFL.txt", "utf8").trim()}`;
  const sections = [
    `mixscope, followed by what is bundled with it.\n\n${own}`,
    ...[...covered].map(([text, names]) => `${names.join(", ")}\n\n${text}`),
    `${STANDARD_LIBRARY}\n\n${own.replace(/^.*?(?=Permission)/s, "")}`,
    ...(scope === "site" ? [font, `${data}\n\n${DIGITS_NOTICE}`] : []),
  ];
  return `${sections.join(`\n\n${"=".repeat(80)}\n`)}\n`;
}

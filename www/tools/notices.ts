/** The licence notices of the libraries that are bundled into what is published. */

import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { TARGET } from "./setup.ts";
import { outputOf } from "./shell.ts";

/** lit-html is in both scripts, fflate in the second, and reveal.js in the lecture. */
const BUNDLED_PACKAGES = ["lit-html", "fflate", "reveal.js"];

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

function libraries(): Library[] {
  const edges = ["--edges", "normal,no-proc-macro", "--all-features", "--target", TARGET, "--prefix", "none"];
  const linked = (outputOf("cargo", ["tree", ...edges]) ?? "").split("\n").map((line) => line.split(" ", 2).join(" "));
  const crates = cargoMetadata().packages.filter(({ name, version }) => linked.includes(`${name} v${version}`));
  const manifests = BUNDLED_PACKAGES.map((name) => `node_modules/${name}/package.json`);
  return [...crates, ...manifests.map((path) => ({ ...JSON.parse(readFileSync(path, "utf8")), manifest_path: path }))];
}

/** Each distinct text once, after the libraries that it covers. */
export function notices(): string {
  const covered = new Map<string, string[]>();
  for (const { name, version, license, manifest_path } of libraries()) {
    const folder = dirname(manifest_path);
    const files = readdirSync(folder).filter((file) => /^(LICEN[CS]E|NOTICE)/i.test(file));
    // Where there is a choice of licence, mixscope takes MIT, like its own.
    const chosen =
      / OR |\//.test(license) && !license.includes(" AND ") ? files.filter((file) => /MIT/i.test(file)) : [];
    const texts = (chosen.length > 0 ? chosen : files).map((file) => readFileSync(`${folder}/${file}`, "utf8").trim());
    const text = texts.join("\n\n") || `Licensed under ${license}. The package has no licence file.`;
    covered.set(text, [...(covered.get(text) ?? []), `${name} ${version}`]);
  }
  const sections = [...covered].map(([text, names]) => `${"=".repeat(80)}\n${names.join(", ")}\n\n${text}\n`);
  return ["mixscope, and the libraries that are bundled with it.\n", ...sections].join("\n");
}

// Runs one of the tools beside this file, after installing the npm packages if they are missing or stale.
// It is plain JavaScript because nothing that could read TypeScript is installed yet.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("../..", import.meta.url)));

/** @param {string} path @returns {Record<string, { version?: string, optional?: boolean }>} */
const packagesIn = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {});

const installed = packagesIn("node_modules/.package-lock.json");
const missing = Object.entries(packagesIn("package-lock.json")).some(
  ([path, { version, optional }]) => path && !optional && installed[path]?.version !== version,
);
if (missing) {
  const { status } = spawnSync("npm ci --include=dev --ignore-scripts", { shell: true, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

const { tsImport } = await import("tsx/esm/api");
const { main } = await tsImport(`./${process.argv[2]}.ts`, import.meta.url);
try {
  await main(process.argv.slice(3));
} catch (error) {
  console.error(`\n${error instanceof Error ? error.message : error}`);
  process.exit(1);
}

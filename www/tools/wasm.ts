/** Builds the Rust core into www/generated. */

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { ensureRust, TARGET, wasmBindgen } from "./setup.ts";
import { outputOf, run, runPackage } from "./shell.ts";

export const GENERATED = "www/generated";

/** Writes a module whose default export is this text. */
export function writeTextModule(name: string, text: string): void {
  writeFileSync(`${GENERATED}/${name}.js`, `export default ${JSON.stringify(text)};\n`);
  writeFileSync(`${GENERATED}/${name}.d.ts`, "declare const text: string;\nexport default text;\n");
}

interface Metadata {
  target_directory: string;
  packages: { name: string; manifest_path: string }[];
}

export function buildWasm(): void {
  ensureRust("target", [TARGET]);
  const bindgen = wasmBindgen();
  run("cargo", ["fetch", "--locked", "--target", TARGET]);
  const json = outputOf("cargo", ["metadata", "--format-version=1", "--filter-platform", TARGET]);
  const { target_directory, packages }: Metadata = JSON.parse(json ?? "");
  // Panic messages name source files. Keep the builder's folders out of what is published.
  const crates = dirname(dirname(packages.find(({ name }) => name === "wide")?.manifest_path ?? ""));
  const flags = ["-Ctarget-feature=+simd128", `--remap-path-prefix=${crates}=`];
  const build = ["build", "--lib", "--locked", "--profile", "web", "--target", TARGET];
  run("cargo", build, { CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") });

  const compiled = `${target_directory}/${TARGET}/web/mixscope.wasm`;
  const stamp = `${GENERATED}/core.sha256`;
  const hash = createHash("sha256")
    .update(readFileSync(compiled))
    .update(readFileSync("www/tools/wasm.ts"))
    .digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return;

  mkdirSync(GENERATED, { recursive: true });
  run(bindgen, [
    compiled,
    "--target",
    "web",
    "--out-dir",
    GENERATED,
    "--out-name",
    "core",
    "--omit-default-module-path",
  ]);
  const binary = `${GENERATED}/core_bg.wasm`;
  // The lowest kilobyte is the far end of the stack. Saying so lets constant offsets fold into loads.
  runPackage("binaryen/bin/wasm-opt", [binary, "-Os", "--low-memory-unused", "--strip-producers", "-o", binary]);
  // Gzipped first, because base64 hides the module's repeats from the server's own compression.
  writeTextModule("core.packed", gzipSync(readFileSync(binary), { level: 9 }).toString("base64"));
  writeFileSync(stamp, hash);
}

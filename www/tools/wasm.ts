/** Builds the Rust core into www/generated. */

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { GENERATED, writeModule } from "./generate.ts";
import { cargoMetadata } from "./notices.ts";
import { ensureRust, TARGET, wasmBindgen } from "./setup.ts";
import { run, runBeside } from "./shell.ts";

/** The crate is built three times, with these features, so that nobody downloads what they do not use. */
export const CORES = {
  /** The npm package. */
  library: "api",
  /** mixscope.js. */
  figures: "lesson",
  /** mixscope-extra.js, which is loaded on demand. */
  extra: "api,studio",
};

export type Core = keyof typeof CORES;

export async function buildWasm(cores: Core[]): Promise<void> {
  ensureRust("target", [TARGET]);
  const bindgen = wasmBindgen();
  run("cargo", ["fetch", "--locked", "--target", TARGET]);
  const { target_directory, packages } = cargoMetadata();
  // Panic messages name source files. Keep the builder's folders out of what is published.
  const crates = dirname(dirname(packages.find(({ name }) => name === "wide")?.manifest_path ?? ""));
  const flags = ["-Ctarget-feature=+simd128", `--remap-path-prefix=${crates}=`].join("\x1f");

  const build = async (core: Core): Promise<void> => {
    // A folder each, or cargo would rebuild one over the other every time.
    const folder = `${target_directory}/${core}`;
    const options = [
      "--locked",
      "--profile",
      "web",
      "--features",
      CORES[core],
      "--target",
      TARGET,
      "--target-dir",
      folder,
    ];
    await runBeside("cargo", ["rustc", "--lib", "--crate-type", "cdylib", ...options], {
      CARGO_ENCODED_RUSTFLAGS: flags,
    });
    await bind(core, `${folder}/${TARGET}/web/mixscope.wasm`, bindgen);
  };
  // Optimising a module uses one processor, so they are built side by side.
  await Promise.all(cores.map(build));
}

/** Writes `core.js`, which binds the module, and `binary.js`, which holds it. */
async function bind(core: Core, compiled: string, bindgen: string): Promise<void> {
  const folder = `${GENERATED}/${core}`;
  const stamp = `${folder}/built-from`;
  const hash = createHash("sha256")
    .update(readFileSync(compiled))
    .update(readFileSync("www/tools/wasm.ts"))
    .digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return;

  mkdirSync(folder, { recursive: true });
  run(bindgen, [compiled, "--target", "web", "--out-dir", folder, "--out-name", "core", "--omit-default-module-path"]);
  const path = `${folder}/core_bg.wasm`;
  // The lowest kilobyte is the far end of the stack. Saying so lets constant offsets fold into loads.
  await runBeside(process.execPath, [
    "node_modules/binaryen/bin/wasm-opt",
    path,
    "-Os",
    "--low-memory-unused",
    "--strip-producers",
    // A browser optimises a function only between calls, so a hot one must not be merged into its caller's loop.
    "--one-caller-inline-max-function-size=40",
    "-o",
    path,
  ]);
  writeModule(`${core}/binary`, gzipSync(readFileSync(path), { level: 9 }).toString("base64"));
  writeFileSync(stamp, hash);
}

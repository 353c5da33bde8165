/** Builds the Rust core into www/generated. */

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipAsync } from "@gfx/zopfli";
import { GENERATED } from "./generate.ts";
import { cargoMetadata } from "./notices.ts";
import { ensureRust, TARGET, wasmBindgen } from "./setup.ts";
import { run, runBeside } from "./shell.ts";

/** Each is the crate of that name in src. */
export const MODULES = ["library", "figures"] as const;

export type ModuleName = (typeof MODULES)[number];

/** Every post waits for `figures`, so it has the core at its smallest. For 13 kB more, `library` fits a twelfth faster. */
const CORE_LEVEL: Record<ModuleName, string> = { library: "2", figures: '"s"' };

export async function buildWasm(modules: ModuleName[]): Promise<void> {
  ensureRust("target", [TARGET]);
  const bindgen = wasmBindgen();
  run("cargo", ["fetch", "--locked", "--target", TARGET]);
  const { target_directory, packages: all } = cargoMetadata();
  // Panic messages name source files. Keep the builder's folders out of what is published.
  const crates = dirname(dirname(all.find(({ name }) => name === "wide")?.manifest_path ?? ""));
  const flags = ["-Ctarget-feature=+simd128", `--remap-path-prefix=${crates}=`].join("\x1f");

  // Cargo compiles one module at a time. Each is optimised while the next compiles.
  const build = async (name: ModuleName): Promise<void> => {
    const options = ["--package", `mixscope-${name}`, "--locked", "--profile", "web", "--target", TARGET];
    options.push("--config", `profile.web.package.mixscope.opt-level=${CORE_LEVEL[name]}`);
    if (name === "figures") options.push("--features", "web");
    await runBeside("cargo", ["rustc", "--crate-type", "cdylib", ...options], { CARGO_ENCODED_RUSTFLAGS: flags });
    await bind(name, `${target_directory}/${TARGET}/web/mixscope_${name}.wasm`, bindgen);
  };
  await Promise.all(modules.map(build));
}

/** The module, as a script carries it. */
export const packedModule = (name: ModuleName): string => readFileSync(`${GENERATED}/${name}/packed.txt`, "utf8");

/** Writes `core.js`, which binds the module, the declarations of its plain types, and the module in packed form. */
async function bind(name: ModuleName, compiled: string, bindgen: string): Promise<void> {
  const folder = `${GENERATED}/${name}`;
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
    // Functions of one kind then lie together, which gzip likes.
    "--reorder-functions-by-name",
    // A browser optimises a function only between calls, so a hot one must not be merged into its caller's loop.
    "--one-caller-inline-max-function-size=40",
    "-o",
    path,
  ]);
  // The package publishes these. The rest of core.d.ts would ask more of its users' compilers.
  const declarations = readFileSync(`${folder}/core.d.ts`, "utf8").split(/\n{2,}/);
  const types = declarations.filter((part) => /^export (interface|type) (?!(Sync)?Init)/m.test(part));
  writeFileSync(`${folder}/types.d.ts`, `${types.join("\n\n")}\n`);
  // Ordinary gzip, a twentieth smaller than zlib makes it.
  const packed = await gzipAsync(readFileSync(path), { numiterations: 5 });
  writeFileSync(`${folder}/packed.txt`, Buffer.from(packed).toString("base64"));
  writeFileSync(stamp, hash);
}

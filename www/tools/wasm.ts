/** Builds the Rust core into www/generated. */

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { GENERATED, writeModule } from "./generate.ts";
import { cargoMetadata } from "./notices.ts";
import { ensureRust, TARGET, wasmBindgen } from "./setup.ts";
import { run, runBeside } from "./shell.ts";

/** The crate is built three times, so that nobody downloads what they do not use. */
export const CORES = {
  /** The npm package. */
  library: { features: "api", isTight: false },
  /** mixscope.js, which with its data must stay under 200 kB on the wire. */
  figures: { features: "lesson", isTight: true },
  /** mixscope-extra.js, which is loaded on demand. */
  extra: { features: "api,studio", isTight: false },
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
    const { features } = CORES[core];
    // A folder each, or cargo would rebuild one over the other every time.
    const folder = `${target_directory}/${core}`;
    const options = [
      "--locked",
      "--profile",
      "web",
      "--features",
      features,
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

/** Writes `core.js`, which binds the module, `binary.js`, which holds it, and `unpack.js`. */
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
  if (CORES[core].isTight) await dropPanicMessages(path);
  // The lowest kilobyte is the far end of the stack. Saying so lets constant offsets fold into loads.
  await runBeside(process.execPath, [
    "node_modules/binaryen/bin/wasm-opt",
    path,
    "-Os",
    "--low-memory-unused",
    "--strip-producers",
    // A browser optimises a function only between calls, so a hot one must not be merged into its caller's loop.
    ...(CORES[core].isTight ? [] : ["--one-caller-inline-max-function-size=40"]),
    "-o",
    path,
  ]);

  if (CORES[core].isTight) numberImports([path, `${folder}/core.js`]);

  const binary = readFileSync(path);
  // Not a plain import, which would make tsc check the package's own source by our rules.
  const { compress }: { compress(bytes: Uint8Array, level: number): Uint8Array } = await import(String("lzma1"));
  const [packed, unpack, source] = CORES[core].isTight
    ? [Buffer.from(compress(binary, 7)), "unLzma", "lzma"]
    : [gzipSync(binary, { level: 9 }), "unGzip", "unpack"];
  const imports = `import { fromBase64 } from "../../lib/unpack.ts";\nimport { ${unpack} } from "../../lib/${source}.ts";\n`;
  writeModule(`${core}/binary`, packed.toString("base64"));
  writeFileSync(`${folder}/unpack.js`, `${imports}export default async (text) => ${unpack}(fromBase64(text));\n`);
  writeFileSync(`${folder}/unpack.d.ts`, "export default function (text: string): Promise<Uint8Array<ArrayBuffer>>;\n");
  writeFileSync(stamp, hash);
}

/** A panic in WebAssembly stops with the same trap whatever its message, so the code that words it is dead weight. */
async function dropPanicMessages(path: string): Promise<void> {
  const { default: binaryen } = await import("binaryen");
  const module = binaryen.readBinary(readFileSync(path));
  // The package's types leave this class out.
  const functions: { setBody(code: number, body: number): void } = Reflect.get(binaryen, "Function");
  const neverReturns =
    /^(core|alloc|std)\b.*(::panicking::\w+|_fail|_failed|::handle_error|::capacity_overflow|::handle_alloc_error)$/;
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const code = module.getFunctionByIndex(index);
    if (neverReturns.test(binaryen.getFunctionInfo(code).name)) functions.setBody(code, module.unreachable());
  }
  writeFileSync(path, module.emitBinary());
}

/** Each import's name ends in a hash that does not compress, and is there three times: in the module, the page and the worker. */
function numberImports(paths: string[]): void {
  const numbers = new Map<string, string>();
  const renamed = (_: string, name: string, hash: string): string => {
    // As long as the hash, so that the module's lengths stay right.
    if (!numbers.has(hash)) numbers.set(hash, String(numbers.size).padStart(hash.length, "0"));
    return name + numbers.get(hash);
  };
  for (const path of paths)
    writeFileSync(path, readFileSync(path, "latin1").replace(/(__wbg_\w+?_)([0-9a-f]{16})/g, renamed), "latin1");
}

/** Installs what a machine with only Node and rustup lacks. */

import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import which from "which";
import { outputOf, run } from "./shell.ts";

export const TARGET = "wasm32-unknown-unknown";

/** Adds whichever of these targets or components the toolchain lacks. */
export function ensureRust(kind: "target" | "component", names: string[]): void {
  const installed = outputOf("rustup", [kind, "list", "--installed"]);
  if (installed === undefined) throw new Error("mixscope needs Rust 1.90 or newer, from https://rustup.rs.");
  const missing = names.filter((name) => !installed.includes(name));
  if (missing.length > 0) run("rustup", [kind, "add", ...missing]);
}

/** The wasm-bindgen program, which must have exactly the version of the crate. */
export function wasmBindgen(): string {
  const version = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(readFileSync("Cargo.lock", "utf8"))?.[1];
  const own = resolve(".tools/bin/wasm-bindgen");
  const found = [own, "wasm-bindgen"].find((program) => outputOf(program, ["--version"])?.split(" ")[1] === version);
  if (found) return found;
  console.log(`Building wasm-bindgen ${version} into .tools/. This takes a few minutes, once.`);
  const only = ["--bin", "wasm-bindgen", "--debug"];
  run("cargo", [
    "install",
    "wasm-bindgen-cli",
    "--version",
    `=${version}`,
    "--locked",
    "--force",
    "--root",
    ".tools",
    ...only,
  ]);
  return own;
}

/** The shell has no windows, tabs or menus to build, so a page costs it a third of the work. */
const BROWSERS = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome",
  "microsoft-edge",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  // Windows puts neither on the `PATH`.
  ...["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"].flatMap((program) =>
    ["ProgramFiles", "ProgramFiles(x86)", "LocalAppData"].flatMap((name) => {
      const folder = process.env[name];
      return folder ? [join(folder, program)] : [];
    }),
  ),
];

/** The path of a Chromium-based browser. */
export function browser(): string {
  const named = process.env.MIXSCOPE_BROWSER;
  const find = (): string | undefined =>
    (named ? [named] : BROWSERS).map((name) => which.sync(name, { nothrow: true })).find(Boolean) ?? undefined;
  if (!named && !find() && process.getuid?.() === 0 && which.sync("apt-get", { nothrow: true })) {
    run("apt-get", ["update"]);
    run("apt-get", ["install", "--yes", "chromium-headless-shell"], { DEBIAN_FRONTEND: "noninteractive" });
  }
  const found = find();
  if (found) return found;
  if (named) throw new Error(`MIXSCOPE_BROWSER is "${named}", but there is no such program.`);
  throw new Error(
    "The browser tests need Chromium or Chrome. Install one (on Debian: sudo apt-get install chromium-headless-shell), " +
      "or set MIXSCOPE_BROWSER to its path.",
  );
}

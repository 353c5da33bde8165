import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "./support.js";

const CONSUMER = `
  import { type ErrorCode, fit, fitAsync, kMeans, Mixture, MixscopeError, select, steps } from "mixscope";

  const rows = [[1, 2], [3, 4]];
  const model: Mixture = fit(rows, { k: 2, seed: undefined });
  export const later: Mixture = await fitAsync(new Float32Array(4), { k: 2, init: model, onProgress: (p) => p.start });
  export const shares: number[][] = Mixture.fromJSON(model.toJSON()).predictProba({ values: [1, 2], columnCount: 2 });
  export const scores: number[] = select(rows, { k: [1, 2], covariance: ["diag"] }).map(({ score }) => score);
  export const phases: string[] = [...steps(rows, { k: 1 })].map(({ phase }) => phase);
  export const labels: number[] = kMeans(rows, { k: 2 }).labels;
  export const codeOf = (error: unknown): ErrorCode | false => error instanceof MixscopeError && error.code;
  export const filled: number[][] = model.impute([[1, null]]);
  export const drawn: (number | string)[][] = fit([["a", 1]], { k: 1, family: ["categorical", "poisson"] }).sample(1).rows;
  export const best = select(rows, { k: 1, covariance: "all", rowWeights: new Float64Array(2), allowMissing: true });
  fit(rows, { k: 2, family: "student", covariance: "VVV", init: fit(["a"], { k: 1, family: "categorical" }) });
  // @ts-expect-error
  export const words: number[][] = fit(["a"], { k: 1, family: "categorical" }).impute([null]);
  // @ts-expect-error
  fit(rows, { k: 2, covariance: "round" });
`;

for (const [module, moduleResolution] of [
  ["nodenext", "nodenext"],
  ["esnext", "bundler"],
]) {
  test(`the published types check in a strict project with ${moduleResolution} resolution`, (context) => {
    const project = mkdtempSync(join(tmpdir(), "mixscope-types-"));
    context.after(() => rmSync(project, { recursive: true }));
    for (const name of ["package.json", "pkg"]) {
      cpSync(ROOT + name, join(project, "node_modules/mixscope", name), { recursive: true });
    }
    const strictness = { strict: true, exactOptionalPropertyTypes: true, skipLibCheck: false, types: [] };
    const compilerOptions = { ...strictness, module, moduleResolution, target: "es2022", noEmit: true };
    writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions }));
    writeFileSync(join(project, "main.mts"), CONSUMER);
    const { status, stdout } = spawnSync(process.execPath, [`${ROOT}node_modules/typescript/bin/tsc`, "-p", project]);
    assert.equal(status, 0, `${stdout}`);
  });
}

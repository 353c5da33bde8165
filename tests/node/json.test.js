import assert from "node:assert/strict";
import { test } from "node:test";
import { fit, Mixture } from "mixscope";
import { assertClose, blobs, everyKind, JUNK, readJson, refusal } from "./support.js";

for (const [kind, rows, options] of everyKind()) {
  const model = fit(
    rows.map((row) => [...row, 1]),
    { ...options, tolerance: 0, maxIterations: 5 },
  );

  test(`${kind}: a restored mixture is the same, and predicts exactly as before`, () => {
    const sample = model.sample(50);
    for (const saved of [model.toJSON(), JSON.stringify(model), JSON.parse(JSON.stringify(model))]) {
      const restored = Mixture.fromJSON(saved);
      assert.equal(JSON.stringify({ ...restored }), JSON.stringify({ ...model }));
      assert.deepEqual(restored.predictProba(sample.rows), model.predictProba(sample.rows));
      assert.deepEqual(restored.sample(50), sample);
    }
  });

  test(`${kind}: any field that is missing or junk is refused`, () => {
    const saved = JSON.parse(JSON.stringify(model));
    for (const name of Object.keys(saved)) {
      for (const value of [undefined, null, "text", NaN, [[-1]], ...JUNK]) {
        assert.throws(() => Mixture.fromJSON({ ...saved, [name]: value }), refusal("bad-model"), name);
      }
    }
    assert.equal(Mixture.fromJSON(saved).bic, model.bic);
  });
}

const model = fit(blobs(90, 2, 3), { k: 3 });

const DAMAGE = {
  "weights that do not sum to 1": [/"weights"/, ({ weights }) => weights.fill(0.5)],
  "a missing mean": [/"means"/, ({ means }) => means.pop()],
  "a short mean": [/"means"/, ({ means }) => means[1].pop()],
  "an infinite mean": [/"means"/, ({ means }) => means[1].fill(Infinity)],
  "an edited covariance": [/"covariances"/, ({ covariances }) => covariances[0][0].fill(9)],
  "a singular factor": [/"precisionsCholesky"/, ({ precisionsCholesky }) => precisionsCholesky[2][1].fill(0)],
  "another shape's name": [/"precisionsCholesky"/, (saved) => Object.assign(saved, { covariance: "diag" })],
  "another family's name": [/Bernoulli/, (saved) => Object.assign(saved, { family: "bernoulli" })],
  "an ignored column that it lacks": [/"ignoredColumns"/, ({ ignoredColumns }) => ignoredColumns.push(2)],
  "an unknown warning": [/"warnings"/, ({ warnings }) => warnings.push({ code: "odd", message: "" })],
};

for (const [name, [message, damage]] of Object.entries(DAMAGE)) {
  test(`a model with ${name} is refused`, () => {
    const saved = model.toJSON();
    damage(saved);
    assert.throws(() => Mixture.fromJSON(saved), refusal("bad-model", message));
  });
}

test("what is not a model at all is refused", () => {
  for (const value of [undefined, null, 3, "", "null", "[]", JSON.stringify(model).slice(0, -9), ...JUNK]) {
    assert.throws(() => Mixture.fromJSON(value), refusal("bad-model"));
  }
});

test("a newer format is refused as such, whatever else it holds", () => {
  const newer = { format: "mixscope", version: 3, weights: { packed: "AAAA" } };
  assert.throws(() => Mixture.fromJSON(newer), refusal("newer-format", /version 3.*Update/));
});

for (const { name, model, rows, responsibilities, logDensities } of readJson("tests/data/released/models.json")) {
  test(`the first release's model "${name}" opens whole`, () => {
    const opened = Mixture.fromJSON(model);
    assertClose([opened.predictProba(rows), opened.scoreSamples(rows)], [responsibilities, logDensities]);
    assert.deepEqual(opened.toJSON(), model);
  });
}

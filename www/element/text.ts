/** Every word that the element shows or speaks. The words inside pictures are in `src/figure/text.rs`. */

import type { Setting } from "./settings.ts";

const quote = (value: string): string => `"${value.length > 40 ? `${value.slice(0, 40)}…` : value}"`;

export const text = {
  play: "Play",
  pause: "Pause",
  previous: "Previous half-step",
  next: "Next half-step",
  fewer: "Fewer images",
  more: "More images",
  step: "Step",
  phase: "Phase",
  phases: { start: "Start", E: "E step", M: "M step" },
  counter: (iteration: number): string => `iteration ${iteration}`,
  picture: "Figure",
  numbers: "Numbers",
  present: "Present",
  leave: "Leave",
  embed: "Embed",
  export: "Export",
  retry: "Try again",
  loading: "Loading the digits",
  decrease: (label: string): string => `Decrease ${label}`,
  increase: (label: string): string => `Increase ${label}`,
  newSeed: "New seed",
  resample: "New samples",
  reset: "Reset",
  resetPoints: "Reset points",
  clearDrawing: "Clear drawing",
  textbook: "Textbook’s run",
  keysHint: "Arrow keys move, and Enter acts.",

  /** The names of the settings that have controls. */
  labels: {
    data: "Data",
    digits: "Digits",
    digit: "Digit",
    count: "Images",
    stretch: "Stretch",
    rotate: "Rotate",
    k: "K",
    seed: "Seed",
    init: "Start",
    covariance: "Covariance",
    spread: "EM’s spread",
    sigma: "Shared σ",
    pitfall: "Failure",
    tool: "Pointer",
    hide: "Hide",
    samples: "Samples",
    open: "K",
    panels: "Show",
  } as Record<string, string>,

  /** The choices whose values do not speak for themselves. */
  choices: {
    faithful: "Old Faithful",
    moons: "two moons",
    groups: "four groups",
    "kmeans++": "k-means++",
    book: "textbook",
    diag: "diagonal",
    spherical: "isotropic",
    optimum: "local optimum",
    twins: "identical starts",
    "wrong-k": "wrong K",
    60000: "all",
  } as Record<string, string>,

  remedies: {
    collapse: "Remedy: a floor on the variance",
    optimum: "Remedy: the best of 20 starts",
    twins: "Remedy: starts that differ",
    "wrong-k": "Remedy: let BIC choose K",
    underflow: "Remedy: add logarithms",
  } as Record<string, string>,

  formulas: {
    E: "E step: share each row among the components",
    M: "M step: refit each component to its share",
    bayes: "Bayes’ rule at the probe",
    touch: "E step: lift the bound until it touches",
    climb: "M step: move to the top of the bound",
    tapPoint: "Tap a point to see its numbers.",
    tapImage: "Tap an image to see its numbers.",
  },

  facts: {
    weights: "Weights",
    means: "Means",
    covariances: "Covariances",
    logLikelihood: "Log-likelihood",
    objective: "Objective",
    rowCount: "Rows",
    responsibilities: "Responsibilities",
    imageResponsibilities: "Responsibilities for the digit",
    accuracy: "Share in the right cluster",
    accuracies: "Share right: k-means, EM",
    centers: "k-means’ centres",
    logLikelihoods: "Log-likelihoods",
    parameterCounts: "Parameters",
    microseconds: "Microseconds an iteration",
    chance: "Chance of ink in the pixel",
    bics: "BIC, from K = 1",
    aics: "AIC, from K = 1",
    heldOut: "Held-out score, from K = 1",
    restarts: "Log-likelihoods of the restarts",
    bound: "Lower bound",
    lostRows: "Rows lost",
  } as Record<string, string>,

  columns: {
    eruptions: "eruption (minutes)",
    waiting: "wait (minutes)",
    "Petal.Length": "petal length (cm)",
    "Sepal.Width": "sepal width (cm)",
    flipper_length_mm: "flipper length (mm)",
    bill_length_mm: "bill length (mm)",
    velocity: "velocity (km/s)",
  } as Record<string, string>,

  noWebAssembly: "This figure needs WebAssembly, which this page or browser does not allow.",
  loadFailed: (url: string): string => `Could not load ${url}.`,
  wrongPoints: (name: string, problem: string): string => `The attribute "${name}" does not give points. ${problem}`,
  unknownAttribute: (name: string): string => `<mix-scope> has no attribute "${name}".`,

  wrongAttribute(name: string, given: string, { choices, range, whole, most }: Setting): string {
    const one = range ? `${whole ? "whole " : ""}number${most ? "s" : ""} from ${range[0]} to ${range[1]}` : "";
    const wanted = most ? `a list of up to ${most} ${one || `of ${choices?.join(", ")}`}` : one && `a ${one}`;
    return `The attribute "${name}" is ${quote(given)}, but must be ${wanted || `one of ${choices?.join(", ")}`}.`;
  },
};

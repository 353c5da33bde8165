/** The play button, the steps, the scrubber and the sign of which phase is running. */

import { live } from "lit/directives/live.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Phase } from "../generated/figures/types.js";
import { sliding } from "./sliding.ts";
import type { View } from "./view.ts";

export interface Transport {
  isPlaying: boolean;
  /** Whether there is a step in this direction. */
  canMove(direction: number): boolean;
  toggle(): void;
  next(): void;
  previous(): void;
  scrub(step: number): void;
}

const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M6 5h4v14H6zm8 0h4v14h-4z",
  next: "M6 6v12l9-6zm10 0h2v12h-2z",
  previous: "M18 6v12l-9-6zM6 6h2v12H6z",
};

function button(icon: keyof typeof ICONS, label: string, press: () => void, isIdle = false): TemplateResult {
  return html`<button class="round ${icon}" aria-label=${label} title=${label} aria-disabled=${isIdle} @click=${press}>
    <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[icon]}></path></svg></button>`;
}

export function transportBar({ settings, snapshot, figure, text }: View, transport: Transport): unknown {
  const shows = settings.list("controls");
  const { step = 0, lastStep = 0, ended = false, phase = "start" } = snapshot ?? {};
  const isRun = figure.steps === "half-steps";
  const iteration = Math.ceil(step / 2);
  const state = transport.isPlaying ? "pause" : "play";
  const controls = (): unknown => html`
    ${button(state, text[state], transport.toggle)}
    ${button("previous", isRun ? text.previous : text.fewer, transport.previous, step === 0)}
    ${button("next", isRun ? text.next : text.more, transport.next, ended && step === lastStep)}
    <input type="range" aria-label=${text.step} aria-valuetext=${isRun ? text.position({ phase: text.phases[phase], iteration }) : `${step}`}
      .max=${`${lastStep}`} .value=${live(`${step}`)} ${sliding(`${step}`, (value) => transport.scrub(Number(value)))}>`;
  const sign = (name: Phase): unknown => html`<span aria-current=${name === phase}>${text.phases[name]}</span>`;
  const phases = (): unknown => html`<div class="phases" role="group" aria-label=${text.phase}>
    ${(["start", "E", "M"] as const).map(sign)}<em>${text.counter({ iteration })}</em></div>`;
  if (!shows.includes("transport") && !shows.includes("phase")) return nothing;
  return html`<div class="transport">${shows.includes("transport") ? controls() : nothing}${shows.includes("phase") ? phases() : nothing}</div>`;
}

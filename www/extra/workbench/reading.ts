/** What went wrong with a file, and the controls that read it in another way. */

import { html, nothing } from "lit/html.js";
import { lookUp } from "../../bridge/text.ts";
import type { TableOptions } from "../../lib/types.ts";
import { countField, type Option, select } from "./fields.ts";
import type { Problem } from "./problem.ts";
import type { Overview } from "./session/session.ts";
import type { Encoding, Source } from "./source.ts";
import type { State } from "./state.ts";

export function problemBox(state: State, { words, code, source, encodings = [] }: Problem): unknown {
  const retry = html`<button @click=${() => state.view.reload()}>${state.view.text.retry}</button>`;
  return html`<div class="message problem"><p role="alert">${state.language.say(words)} ${code === "worker-failed" ? retry : nothing}</p>
    ${source && encodings.length > 0 ? html`<p class="offers">${encodings.map((own) => encodingButton(state, source, own))}</p>` : nothing}
    ${source ? [sheetMenu(state, source), readingFields(state, source)] : nothing}</div>`;
}

function encodingButton(state: State, source: Source, [encoding, word]: Encoding): unknown {
  const label = `${lookUp(state.text.encodings, encoding)}: ${word}`;
  return html`<button @click=${() => state.reread({ ...source, encoding })}>${label}</button>`;
}

export function sheetMenu(state: State, source: Source): unknown {
  const { sheets = [], blob, reading } = source;
  if (sheets.length < 2) return nothing;
  const [options, current] = [
    sheets.map(([name], at): Option => [`${at}`, name]),
    sheets.findIndex(([, own]) => own === blob),
  ];
  const anew = { separator: reading.separator, decimal: reading.decimal };
  return select(state.text.labels.sheet, options, `${current}`, (at) => {
    const wanted = sheets[Number(at)]?.[1] ?? blob;
    const earlier = state.earlier.find((own) => own.source.blob === wanted);
    void (earlier ? state.goBack(earlier) : state.reread({ ...source, blob: wanted, reading: anew }));
  });
}

/** Each menu's first choice leaves it to the reader, and says what the reader found. */
export function readingFields(state: State, source: Source, found?: Overview): unknown {
  const { text } = state;
  const read = (changes: TableOptions): unknown =>
    state.reread({ ...source, reading: { ...source.reading, ...changes } });
  const menu = (name: "separator" | "decimal" | "header"): unknown => {
    const [choices, current] = [text.readings[name], source.reading[name]];
    const choice = current === undefined && lookUp(choices, `${found?.[name]}`);
    const automatic = choice ? text.found({ choice }) : text.automatic;
    const typed = (value: string): unknown => (name === "header" ? value === "true" : value);
    return select(
      text.labels[name],
      [["auto", automatic], ...Object.entries(choices)],
      `${current ?? "auto"}`,
      (value) => read({ [name]: value === "auto" ? undefined : typed(value) }),
    );
  };
  const encodings: Option[] = Object.entries(text.encodings);
  return html`<div class="settings">${[
    menu("separator"),
    menu("decimal"),
    menu("header"),
    countField(text.labels.skip, source.reading.skip ?? 0, (skip) => read({ skip })),
    select(text.labels.encoding, encodings, source.encoding ?? "", (encoding) =>
      state.reread({ ...source, encoding: encoding || undefined }),
    ),
  ]}</div>`;
}

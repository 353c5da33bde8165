/** Frameworks. Each recipe binds one figure's step to a button, and shows the end of a run on other digits. */

import { throws } from "node:assert";
import type { MixScopeElement } from "../../element/public.ts";
import type { Project } from "../installs/project.ts";
import { Figure, until } from "./figure.ts";
import type { Host } from "./host.ts";
import { fromTemplate } from "./packages.ts";
import type { Reader } from "./reader.ts";

async function useApp(project: Project, reader: Reader): Promise<void> {
  const page = await reader.open(project.path("dist"));
  const [bound, digits] = [new Figure(page), new Figure(page, 1)];
  const button = (step: number): Promise<void> =>
    page.getByRole("button", { name: `Step ${step}`, exact: true }).click();
  await bound.isAt(0);
  await bound.goesTo(1, () => button(0));
  // The button's label shows that the state has followed the figure.
  await bound.goesTo(2, () => bound.next());
  await bound.goesTo(3, () => button(2));
  // The framework writes each step back, which must not stop the playing.
  await bound.element.locator("button.play").click();
  const hasPlayedOn = (): Promise<boolean> => bound.element.evaluate(({ step }: MixScopeElement) => step >= 6);
  await until("Whether the figure plays on", hasPlayedOn, true);

  await digits.element.scrollIntoViewIfNeeded();
  await digits.isAtEnd();
}

/** `mistake` is made in the recipe's file, and the script must refuse it: a check that knew no types would pass. */
function app(framework: string, file: string, script: string, mistake: [string, string]): Host {
  return {
    setUp: (project) => fromTemplate(project, framework),
    async check(project, reader) {
      await useApp(project, reader);
      project.write({ [file]: project.read(file).replace(...mistake) });
      throws(() => project.run("npm", "run", script), /wrong/, `The type check accepts ${mistake[1]}.`);
    },
  };
}

export const APPS: Record<string, Host> = {
  react: app("react", "src/App.tsx", "build", ['figure="digits"', 'figure="wrong"']),
  vue: app("vue", "src/App.vue", "build", ['figure="digits"', 'figure="wrong"']),
  svelte: app("svelte", "src/App.svelte", "check", ['figure="digits"', 'figure="wrong"']),
};

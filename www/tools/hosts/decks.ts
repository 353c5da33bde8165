/** Slide tools. Each recipe has a figure of four steps, and then a slide with the heading "Questions". */

import { ok, strictEqual } from "node:assert";
import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import type { Locator, Page } from "playwright-core";
import { extractImages, getDocumentProxy } from "unpdf";
import type { MixScopeElement } from "../../element/public.ts";
import { latex } from "../installs/programs.ts";
import { Figure, until } from "./figure.ts";
import type { Host } from "./host.ts";
import { withPackages } from "./packages.ts";
import { openAlone, withQuarto } from "./sites.ts";

const STEPS = 4;

/** Decks hide a slide in ways that Playwright counts as visible. */
const isShown = (locator: Locator): Promise<boolean> =>
  locator.evaluateAll((all) =>
    all.some((one) => one.checkVisibility({ opacityProperty: true, visibilityProperty: true })),
  );

/** Presses on to the next slide and back. From the step `clickAt`, the focus is in the figure. */
async function present(page: Page, clickAt: number): Promise<void> {
  const figure = new Figure(page);
  const slides = (): Promise<boolean[]> =>
    Promise.all([figure.element, page.locator("h2", { hasText: "Questions" })].map(isShown));
  const isOnSlide = (index: number): Promise<void> =>
    until("Whether each slide is shown", slides, [index === 0, index === 1]);
  const press = (key: string) => (): Promise<void> => page.keyboard.press(key);

  await figure.isAt(0);
  for (let step = 0; step < STEPS; step++) {
    if (step === clickAt) await figure.element.locator(".phases").click();
    await figure.goesTo(step + 1, press("PageDown"));
    await isOnSlide(0);
  }
  const [box, screen] = [await figure.element.boundingBox(), page.viewportSize()];
  ok(box && screen && box.y >= 0 && box.y + box.height <= screen.height, "The figure overflows its slide.");
  await page.keyboard.press("PageDown");
  await isOnSlide(1);
  await page.keyboard.press("PageUp");
  await isOnSlide(0);
  await figure.isAt(STEPS);
  // Leaving the slide has taken the focus away, and a deck with no steps of its own needs it back.
  if (clickAt === 0) await figure.element.locator(".phases").click();
  await figure.goesTo(STEPS - 1, press("PageUp"));
}

export const DECKS: Record<string, Host> = {
  revealjs: {
    setUp: (project) => withPackages(project, "reveal.js"),
    check: async (project, reader) => present(await reader.open(project.folder), 2),
  },
  "quarto-slides": {
    setUp: withQuarto,
    check: (project, reader) =>
      openAlone(project.path("talk.html"), reader, async () => {
        await present(reader.page, 2);
        await reader.page.keyboard.press("End");
        await new Figure(reader.page, 1).isAtEnd();
      }),
  },
  marp: {
    setUp: (project) => withPackages(project, "@marp-team/marp-cli"),
    check: async (project, reader) => present(await reader.open(project.folder, "talk.html"), 0),
  },
  slidev: {
    // Later versions depend on a package that not every mirror of npm has.
    setUp: (project) => withPackages(project, "@slidev/cli@53.1", "@slidev/theme-default"),
    async check(project, reader) {
      // Slidev keeps the screen awake, which a browser without one refuses unless it is told.
      await reader.page.context().grantPermissions(["screen-wake-lock"]);
      await present(await reader.open(project.path("dist")), 2);
    },
  },
  beamer: {
    async setUp(project, reader) {
      project.use(latex());
      const figure = new Figure(await reader.open("dist", "embed.html#figure=gaussian&init=random&iterations=2"));
      await figure.isAt(0);
      const zip = await figure.element.evaluate(async (element: MixScopeElement) => {
        const blob = await element.export("zip", { width: 1280, height: 720 });
        return new Uint8Array(await blob.arrayBuffer());
      });
      project.write(unzipSync(zip));
      return project.run("pdflatex", "--version").split("\n")[0] as string;
    },
    async check(project) {
      const pdf = await getDocumentProxy(new Uint8Array(readFileSync(project.path("talk.pdf"))));
      strictEqual(pdf.numPages, STEPS + 1);
      const pictures = new Set<string>();
      for (let page = 1; page <= pdf.numPages; page++) {
        const [image, ...others] = await extractImages(pdf, page);
        ok(image && others.length === 0, `Page ${page} should have one picture.`);
        pictures.add(Buffer.from(image.data).toString("base64"));
      }
      strictEqual(pictures.size, STEPS + 1, "Two pages have the same picture.");
    },
  },
};

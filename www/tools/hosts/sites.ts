/** Blogs and documentation sites. */

import { copyFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { hugo, python, quarto } from "../installs/programs.ts";
import { Project } from "../installs/project.ts";
import { Figure } from "./figure.ts";
import type { Host } from "./host.ts";
import { withPackages } from "./packages.ts";
import type { Reader } from "./reader.ts";

export function withQuarto(project: Project): string {
  project.use(quarto());
  return `Quarto ${project.run("quarto", "--version")}`;
}

/** Opens a file by `file://`, in a folder that has nothing else. */
export async function openAlone(path: string, reader: Reader, check: () => Promise<void>): Promise<void> {
  const elsewhere = new Project();
  copyFileSync(path, elsewhere.path("alone.html"));
  try {
    await reader.page.goto(pathToFileURL(elsewhere.path("alone.html")).href);
    await check();
  } finally {
    elsewhere.remove();
  }
}

/** The recipes that are served ask for digits that are not in the script, so its other files must be found too. */
export const SITES: Record<string, Host> = {
  "quarto-blog": {
    setUp(project) {
      project.write({ "index.qmd": "---\ntitle: Blog\nlisting:\n  contents: posts\n---\n" });
      return withQuarto(project);
    },
    async check(project, reader) {
      const page = await reader.open(project.path("_site"), "posts/em/");
      await new Figure(page).stepByButtons();
      await new Figure(page).followsSwitch(page.locator(".quarto-color-scheme-toggle"));
    },
  },
  "quarto-document": {
    setUp: withQuarto,
    check: (project, reader) =>
      openAlone(project.path("em.html"), reader, async () => {
        for (const index of [0, 1]) await new Figure(reader.page, index).stepByButtons();
        await reader.page.getByRole("button", { name: "Export" }).first().click();
        await reader.page.getByRole("dialog").waitFor();
      }),
  },
  hugo: {
    setUp(project) {
      project.use(hugo());
      const layout =
        '<!doctype html><meta charset="utf-8"><title>{{ .Title }}</title><h1>{{ .Title }}</h1>{{ .Content }}';
      project.write({
        "hugo.toml": 'baseURL = "/blog/"\npublishDir = "public/blog"',
        "layouts/_default/single.html": layout,
      });
      return project.run("hugo", "version").split("-")[0] as string;
    },
    check: async (project, reader) =>
      new Figure(await reader.open(project.path("public"), "blog/posts/em/")).stepByButtons(),
  },
  mkdocs: {
    setUp(project) {
      project.use(python("mkdocs-material"));
      project.write({ "docs/index.md": "# Notes\n" });
      return project.run("mkdocs", "--version").split(" from ")[0] as string;
    },
    async check(project, reader) {
      const page = await reader.open(project.path("site"), "em/");
      await new Figure(page).stepByButtons();
      await new Figure(page).followsSwitch(page.getByTitle("Dark mode"));
    },
  },
  astro: {
    setUp(project) {
      project.use({ variables: { ASTRO_TELEMETRY_DISABLED: "1" } });
      return withPackages(project, "astro");
    },
    check: async (project, reader) => new Figure(await reader.open(project.path("dist"), "em/")).stepByButtons(),
  },
};

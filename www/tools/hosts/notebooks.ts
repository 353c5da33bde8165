/** JupyterLab, with a real server and a real kernel. */

import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { python } from "../installs/programs.ts";
import type { Project } from "../installs/project.ts";
import { Figure, until } from "./figure.ts";
import type { Host } from "./host.ts";
import { checkLab } from "./lab.ts";
import type { Reader } from "./reader.ts";

/** Those of `LabApp` keep the server from asking other sites for news. */
const OPTIONS = [
  "--no-browser",
  "--ip=127.0.0.1",
  "--LabApp.news_url=None",
  "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
  "--LabApp.extension_manager=readonly",
  ...(process.getuid?.() === 0 ? ["--allow-root"] : []),
];

function withJupyter(project: Project, ...packages: string[]): string {
  project.use(python("jupyterlab", ...packages));
  // The user's own settings and open tabs are neither read nor changed.
  const folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"];
  project.use({ variables: Object.fromEntries(folders.map((name) => [name, project.path(`.jupyter/${name}`)])) });
  return `JupyterLab ${project.run("jupyter-lab", "--version")}`;
}

function notebookOf(source: string): object {
  const cell = { id: "recipe", cell_type: "code", source, metadata: {}, outputs: [], execution_count: null };
  const kernelspec = { name: "python3", display_name: "Python 3" };
  return { nbformat: 4, nbformat_minor: 5, metadata: { kernelspec }, cells: [cell] };
}

/** The address that the server prints, with its token. */
function addressOf(server: ChildProcess): Promise<URL> {
  let log = "";
  return new Promise((resolve, reject) => {
    server.stderr?.on("data", (chunk) => {
      log += chunk;
      const address = /(http:\/\/127\.0\.0\.1:\d+\/lab\?token=\w+)\s/.exec(log)?.[1];
      if (address) resolve(new URL(address));
    });
    server.on("error", reject).on("exit", () => reject(new Error(`JupyterLab has stopped:\n${log}`)));
  });
}

/** Opens a notebook and runs its cells. The server lasts as long as the check. */
async function runNotebook(project: Project, reader: Reader, name: string, check: () => Promise<void>): Promise<void> {
  const { page } = reader;
  const server = project.start("jupyter-lab", ...OPTIONS);
  try {
    const address = await addressOf(server);
    // It prints the address a moment before it listens there.
    const isListening = (): Promise<boolean> =>
      fetch(new URL("/api", address)).then(
        ({ ok }) => ok,
        () => false,
      );
    await until("Whether JupyterLab answers", isListening, true);
    address.pathname += `/tree/${name}`;
    await page.goto(address.href);
    await page.getByText("| Idle").waitFor();
    await page.getByRole("menuitem", { name: "Run", exact: true }).click();
    await page.locator('.lm-Menu [data-command="runmenu:run-all"]').click();
    await check();
  } finally {
    // The page would log the loss of its server as an error.
    await reader.leave();
    if (server.kill()) await once(server, "exit");
  }
}

export const NOTEBOOKS: Record<string, Host> = {
  jupyterlab: {
    setUp: (project) => withJupyter(project),
    async check(project, reader) {
      project.write({ "em.ipynb": notebookOf(project.read("em.ipynb")) });
      await runNotebook(project, reader, "em.ipynb", () => new Figure(reader.page).stepByButtons());
    },
  },
  lab: {
    setUp: (project) => withJupyter(project, "numpy", "matplotlib"),
    check: async (project) => checkLab(project),
  },
};

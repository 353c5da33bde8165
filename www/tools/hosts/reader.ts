/** Someone with a browser, who notices every error that it logs. */

import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { type Browser, chromium, type Page } from "playwright-core";
import sirv from "sirv";
import { browser } from "../setup.ts";

const LOOPBACK = "127.0.0.1";

export class Reader {
  readonly errors: string[] = [];
  readonly page: Page;
  readonly #chrome: Browser;
  readonly #screenshot: string;
  readonly #servers: Server[] = [];

  static async start(screenshot: string): Promise<Reader> {
    const chrome = await chromium.launch({ executablePath: browser(), args: ["--disable-background-networking"] });
    const page = await chrome.newPage({ viewport: { width: 1280, height: 720 } });
    // Themes ask other sites for fonts and the like, which must not decide the result.
    await page.route(
      ({ protocol, hostname }) => protocol.startsWith("http") && hostname !== LOOPBACK,
      (route) => route.fulfill({ body: "" }),
    );
    return new Reader(chrome, page, screenshot);
  }

  private constructor(chrome: Browser, page: Page, screenshot: string) {
    this.#screenshot = screenshot;
    this.#chrome = chrome;
    this.page = page;
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error") this.errors.push(`${message.text()} (${message.location().url})`);
    });
  }

  /** Serves a folder, and opens a page of it. */
  async open(folder: string, path = ""): Promise<Page> {
    const files = sirv(folder, { dev: true });
    const server = createServer((request, response) =>
      request.url === "/favicon.ico" ? response.writeHead(204).end() : files(request, response),
    );
    this.#servers.push(server);
    await once(server.listen(0, LOOPBACK), "listening");
    await this.page.goto(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${path}`);
    return this.page;
  }

  /** Closes the browser, and keeps a picture of its page for whoever looks into a failure. */
  async leave(): Promise<void> {
    if (!this.#chrome.isConnected()) return;
    await this.page.screenshot({ path: this.#screenshot }).catch(() => {});
    await this.#chrome.close();
    for (const server of this.#servers) server.close().closeAllConnections();
  }
}

/** `npm start`: builds the site and serves it on localhost. */

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { main as build } from "./build.ts";

export async function main(): Promise<void> {
  await build();
  const server = createServer(sirv("dist", { dev: true }));
  const listen = (port: number): Promise<unknown> => once(server.listen(port, "127.0.0.1"), "listening");
  // Port 0 is any free one.
  await (process.env.PORT ? listen(Number(process.env.PORT)) : listen(8080).catch(() => listen(0)));
  console.log(`\nmixscope is at http://localhost:${(server.address() as AddressInfo).port}/`);
}

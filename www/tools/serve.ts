/** Serves dist/ on this machine only. */

import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

/** Port 0 is any free one. `otherwise` answers what dist/ does not have. */
export async function serve(port: number, otherwise?: RequestListener): Promise<{ server: Server; url: string }> {
  const files = sirv("dist", { dev: true });
  const server = createServer((request, response) =>
    files(request, response, otherwise && (() => otherwise(request, response))),
  );
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { server, url: `http://localhost:${(server.address() as AddressInfo).port}/` };
}

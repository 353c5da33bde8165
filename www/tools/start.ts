/** `npm start`: builds the site and serves it on localhost. */

import { main as build } from "./build.ts";
import { serve } from "./serve.ts";

export async function main(): Promise<void> {
  await build();
  const { url } = await (process.env.PORT ? serve(Number(process.env.PORT)) : serve(8080).catch(() => serve(0)));
  console.log(`\nmixscope is at ${url}`);
}

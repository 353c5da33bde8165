/** The build inlines binary files as base64, compressed first, because base64 hides their repeats from a server's gzip. */

export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

export async function unpack(base64: string): Promise<Uint8Array<ArrayBuffer>> {
  // A Blob would do too, but its bytes go by way of another process.
  const stream = new Response(fromBase64(base64)).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Hands a file to the reader. The link that is returned lasts until `released` is aborted. */
export function save(file: Blob, name: string, released: AbortSignal): string {
  const href = URL.createObjectURL(file);
  released.addEventListener("abort", () => URL.revokeObjectURL(href));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  return href;
}

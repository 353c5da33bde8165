/** The build fills it in, because only inlined code loads on every host. In a worker it is empty. */
declare const PACKED_MODULE: string;

/** The script's WebAssembly, as `unpack.ts` takes it. */
export const packed: string = PACKED_MODULE;

/**
 * `npm run pack-mnist -- FOLDER`: packs the MNIST training set in FOLDER into www/data.
 *
 * A packed file is gzipped records of 99 bytes: the label, then 784 pixels at eight to the byte, the first
 * in the lowest bit. A pixel is ink if its grey level is above 127.
 */

import { readFileSync, writeFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { BOOK, PART_SIZE, PARTS, RECORD_BYTES } from "../element/mnist.ts";

const PIXELS = 784;

export function main([folder]: string[]): void {
  if (!folder) throw new Error("Name the folder that holds train-images-idx3-ubyte.gz and train-labels-idx1-ubyte.gz.");
  const images = gunzipSync(readFileSync(`${folder}/train-images-idx3-ubyte.gz`)).subarray(16);
  const labels = gunzipSync(readFileSync(`${folder}/train-labels-idx1-ubyte.gz`)).subarray(8);
  const records = Array.from(labels, (label, image) =>
    pack(label, images.subarray(image * PIXELS, (image + 1) * PIXELS)),
  );

  write(BOOK.name, records.filter(([label]) => BOOK.digits.includes(label ?? -1)).slice(0, BOOK.count));
  for (const [part, name] of PARTS.entries()) write(name, records.slice(part * PART_SIZE, (part + 1) * PART_SIZE));
}

function pack(label: number, greys: Uint8Array): Uint8Array {
  const byteAt = (first: number): number =>
    greys.subarray(first, first + 8).reduce((byte, grey, bit) => byte | (Number(grey > 127) << bit), 0);
  return Uint8Array.from({ length: RECORD_BYTES }, (_, at) => (at === 0 ? label : byteAt(8 * (at - 1))));
}

function write(name: string, records: Uint8Array[]): void {
  writeFileSync(`www/data/${name}.gz`, gzipSync(Buffer.concat(records), { level: 9 }));
}

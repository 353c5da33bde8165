/** How the MNIST training set is divided into files. `www/tools/pack-mnist.ts` describes their format. */

export const RECORD_BYTES = 99;

/** The textbook's images: the first 600 that are labelled 0, 3 or 6. */
export const BOOK = { name: "mnist-book", digits: [0, 3, 6], count: 600 };

/** All the images, in their original order, in parts of this many. */
export const PART_SIZE = 5000;
export const PARTS = Array.from({ length: 12 }, (_, part) => `mnist-${String(part).padStart(2, "0")}`);

export const dataPath = (name: string): string => `data/${name}.js`;

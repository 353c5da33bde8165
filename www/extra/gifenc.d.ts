/** The package has no types of its own. */
declare module "gifenc" {
  export function quantize(pixels: Uint8Array, mostColours: number): number[][];
  export function nearestColorIndex(palette: number[][], colour: number[]): number;
  export function GIFEncoder(): {
    writeFrame(indexes: Uint8Array, width: number, height: number, options: object): void;
    finish(): void;
    bytes(): Uint8Array<ArrayBuffer>;
  };
}

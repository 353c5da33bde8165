/**
 * Unpacks LZMA, in which the figures' WebAssembly is a fifth smaller than in gzip.
 *
 * It is written out because the libraries weigh 10 kB or more, a third of that gain. It reads only what the
 * build writes: the `.lzma` format, with the length in its header.
 */

const STATES = 12;
const FIRST_MATCH_STATE = 7;

export function unLzma(packed: Uint8Array): Uint8Array<ArrayBuffer> {
  const header = new DataView(packed.buffer, packed.byteOffset);
  const properties = header.getUint8(0);
  const [contextBits, literalBits, positionBits] = [
    properties % 9,
    Math.floor(properties / 9) % 5,
    Math.floor(properties / 45),
  ];
  const out = new Uint8Array(header.getUint32(5, true));

  // The range decoder. Its two numbers are unsigned, but are kept as 32-bit integers for speed.
  let read = 18;
  let range = -1;
  let code = header.getInt32(14);
  const refill = (): void => {
    if (range >>> 24) return;
    range <<= 8;
    code = (code << 8) | (packed[read++] as number);
  };
  const bit = (chances: Uint16Array, at: number): number => {
    const chance = chances[at] as number;
    const bound = Math.imul(range >>> 11, chance);
    const one = code >>> 0 < bound >>> 0 ? 0 : 1;
    range = one ? (range - bound) | 0 : bound;
    code = one ? (code - bound) | 0 : code;
    chances[at] = one ? chance - (chance >> 5) : chance + ((2048 - chance) >> 5);
    refill();
    return one;
  };
  const evenBit = (): number => {
    range >>>= 1;
    const one = code >>> 0 < range ? 0 : 1;
    code = (code - one * range) | 0;
    refill();
    return one;
  };
  const tree = (chances: Uint16Array, at: number, bits: number, isReversed = false): number => {
    let node = 1;
    let reversed = 0;
    for (let place = 0; place < bits; place++) {
      const one = bit(chances, at + node);
      node = 2 * node + one;
      reversed |= one << place;
    }
    return isReversed ? reversed : node - (1 << bits);
  };

  const model = (size: number): Uint16Array => new Uint16Array(size).fill(1024);
  const literals = model(0x300 << (contextBits + literalBits));
  const [isMatch, isLong, choices] = [model(STATES << 4), model(STATES << 4), model(STATES * 4)];
  const [newLengths, repeatLengths, slots, near, low] = [model(514), model(514), model(256), model(128), model(16)];
  const length = (chances: Uint16Array, position: number): number => {
    if (!bit(chances, 0)) return 2 + tree(chances, 2 + 8 * position, 3);
    return bit(chances, 1) ? 18 + tree(chances, 258, 8) : 10 + tree(chances, 130 + 8 * position, 3);
  };
  const distance = (count: number): number => {
    const slot = tree(slots, 64 * Math.min(count - 2, 3), 6);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << bits;
    if (slot < 14) return base + tree(near, base - slot, bits, true);
    let middle = 0;
    for (let left = bits - 4; left > 0; left--) middle = 2 * middle + evenBit();
    return base + 16 * middle + tree(low, 0, 4, true);
  };

  /** The distances of the last four matches, less one. */
  const recent = [0, 0, 0, 0];
  for (let at = 0, state = 0; at < out.length; ) {
    const position = at & ((1 << positionBits) - 1);
    const followsMatch = state >= FIRST_MATCH_STATE;
    if (!bit(isMatch, 16 * state + position)) {
      const context =
        0x300 * (((at & ((1 << literalBits) - 1)) << contextBits) + ((out[at - 1] ?? 0) >> (8 - contextBits)));
      // After a match, the byte that would have continued it is a guide for as long as it is right.
      let guide = followsMatch ? (out[at - (recent[0] as number) - 1] as number) : -1;
      let node = 1;
      for (let place = 7; place >= 0; place--) {
        const expected = (guide >> place) & 1;
        const one = bit(literals, context + (guide < 0 ? 0 : 256 + 256 * expected) + node);
        node = 2 * node + one;
        if (one !== expected) guide = -1;
      }
      out[at++] = node;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }
    let count = 1;
    if (!bit(choices, 4 * state)) {
      count = length(newLengths, position);
      recent.pop();
      recent.unshift(distance(count));
      state = followsMatch ? 10 : 7;
    } else {
      let which = 0;
      while (which < 3 && bit(choices, 4 * state + 1 + which)) which++;
      if (which > 0) recent.unshift(...recent.splice(which, 1));
      if (which > 0 || bit(isLong, 16 * state + position)) count = length(repeatLengths, position);
      state = followsMatch ? 11 : count > 1 ? 8 : 9;
    }
    for (const back = (recent[0] as number) + 1; count > 0; count--, at++) out[at] = out[at - back] as number;
  }
  return out;
}

/** An entry that must exist. */
export function at<T>(array: ArrayLike<T>, index: number): T {
  const entry = array[index];
  if (entry === undefined) throw new Error(`An array of ${array.length} has no entry ${index}.`);
  return entry;
}

export function list<T>(length: number, make: (index: number) => T): T[] {
  return Array.from({ length }, (_, index) => make(index));
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function indexOfMax(values: readonly number[]): number {
  return values.indexOf(Math.max(...values));
}

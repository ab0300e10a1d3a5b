/**
 * Stores results between runs. Each depends only on the data in its key, so a stored one is the same as a new one. Keys
 * are hashes, and values hold only numbers and hashes, so nothing that the user wrote is stored.
 */
export interface ResultCache {
  /** Returns the key of some plain data. It also covers the build, since other code may give other results. */
  keyOf(description: unknown): string;
  /** Returns undefined if there is no such entry, or if it cannot be read. */
  read(key: string): unknown;
  /** A write that fails is ignored, and the entry is then missing. */
  write(key: string, value: unknown): void;
}

/** A JSON replacer for the values that JSON would lose or confuse with others. */
function keepingAllValues(_key: string, value: unknown): unknown {
  if (typeof value === 'number') return Number.isFinite(value) ? value : { number: String(value) };
  return value instanceof Map || value instanceof Set ? { entries: [...value] } : value;
}

/** Returns text that is equal for two pieces of plain data only if they are equal. */
export const canonicalText = (data: unknown): string => JSON.stringify(data, keepingAllValues);

/**
 * The one switch for the AI's caches, and the one way in which they expire: version stamps. A cached value records the
 * version of what it was computed from, and is used only while that version is current. A table that is keyed by all
 * that its values depend on needs no stamps. No cache may change a result, which a test checks by playing the same
 * fights with the switch off.
 */
export class CacheControl {
  /** The version of the real position. It changes whenever the AI takes a new look at the fight. */
  version = 0;
  private lastVersion = 0;

  constructor(readonly isEnabled: boolean) {}

  /** Expires every value that depends on the position. */
  invalidate(): void {
    this.version = this.newVersion();
  }

  /** Returns a version that has not been used before, such as that of a hypothetical position. */
  newVersion(): number {
    return ++this.lastVersion;
  }

  /** Returns the stamp to store with a value of this version. With the switch off, it never matches any version. */
  stamp(version: number): number {
    return this.isEnabled ? version : NEVER_COMPUTED;
  }
}

/** The stamp of a value that has not been computed. */
export const NEVER_COMPUTED = -1;

/** Caches a number for each index, such as each combatant, until the position changes. */
export class PositionCache {
  readonly values: Float64Array;
  private readonly stamps: Float64Array;

  constructor(
    private readonly control: CacheControl,
    size: number,
  ) {
    this.values = new Float64Array(size);
    this.stamps = new Float64Array(size).fill(NEVER_COMPUTED);
  }

  has(index: number): boolean {
    return this.stamps[index] === this.control.version;
  }

  store(index: number, value: number): number {
    this.stamps[index] = this.control.stamp(this.control.version);
    this.values[index] = value;
    return value;
  }
}

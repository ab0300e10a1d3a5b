/**
 * A cache that evicts its least recently used values once their total size exceeds `capacity`. A value's size must not
 * change while it is cached, because `sizeOf` is called again when it is removed.
 */
export class LruCache<Key, Value> {
  /** A `Map` iterates in order of insertion, so the least recently used entry comes first. */
  private readonly entries = new Map<Key, Value>();
  private size = 0;

  constructor(
    private readonly capacity: number,
    private readonly sizeOf: (value: Value) => number = () => 1,
  ) {}

  /** Returns the value under `key`, creating it if there is none. That value is kept even if it is over capacity. */
  getOrCreate(key: Key, create: () => Value): Value {
    const value = this.entries.get(key) ?? create();
    this.delete(key);
    this.size += this.sizeOf(value);
    for (const oldest of this.entries.keys()) {
      if (this.size <= this.capacity) break;
      this.delete(oldest);
    }
    this.entries.set(key, value);
    return value;
  }

  delete(key: Key): void {
    const value = this.entries.get(key);
    if (value !== undefined) this.size -= this.sizeOf(value);
    this.entries.delete(key);
  }
}

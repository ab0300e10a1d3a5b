/**
 * A result cache in a folder, with a file for each entry. A file is written under a temporary name and then renamed, so
 * that other processes never see half of one, and gzip's checksum reveals any damage. The entries are spread over
 * subfolders (shards) that each have a part of the size limit, so that evicting the least recently used reads only one.
 */

import { createHash, randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { gunzipSync, gzipSync } from 'node:zlib';
import envPaths from 'env-paths';
import { canonicalText, type ResultCache } from './result-cache.js';

const MAX_BYTES = 500_000_000;
const SHARD_COUNT = 64;
/** Even a small file takes up this much of a disk. */
const BLOCK_BYTES = 4096;
/** Eviction leaves this fraction of a shard free, and runs again when the process has written that much to it. */
const HEADROOM = 1 / 8;
/** Matches an entry or a temporary file. The folder may be shared with other files, which must never be deleted. */
const OWN_FILE = /^[0-9a-f]{64}(\.[0-9a-f]{12}\.tmp)?$/;

const sizeOnDisk = (bytes: number): number => Math.ceil(bytes / BLOCK_BYTES) * BLOCK_BYTES;

/** Returns undefined if `work` fails. The disk may be full, read-only or damaged, and that must only cost time. */
function ignoringFailure<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export const defaultCacheFolder = (): string =>
  resolve(process.env.FAIRFIGHT_CACHE_DIR || envPaths('fairfight', { suffix: '' }).cache);

export class DiskCache implements ResultCache {
  private readonly build: string;
  /** The bytes that this process may still write to each shard before it must evict. */
  private readonly freeBytes = new Map<string, number>();

  /** `code` has the files that identify the program which computes the results. */
  constructor(
    private readonly folder: string,
    code: readonly Uint8Array[],
    private readonly maxBytes = MAX_BYTES,
  ) {
    // Another version of V8 may round a logarithm differently.
    this.build = createHash('sha256').update(Buffer.concat(code)).update(process.versions.v8).digest('hex');
  }

  keyOf(description: unknown): string {
    return createHash('sha256').update(this.build).update(canonicalText(description)).digest('hex');
  }

  read(key: string): unknown {
    const file = this.fileOf(key);
    const entry = ignoringFailure(() => deserialize(gunzipSync(readFileSync(file))) as { key: string; value: unknown });
    if (entry?.key !== key) return undefined;
    // The file's time records its last use.
    ignoringFailure(() => utimesSync(file, new Date(), new Date()));
    return entry.value;
  }

  write(key: string, value: unknown): void {
    const file = this.fileOf(key);
    const temporary = `${file}.${randomBytes(6).toString('hex')}.tmp`;
    const bytes = gzipSync(serialize({ key, value }), { level: 1 });
    const size = sizeOnDisk(bytes.length);
    if (size > this.maxBytes / SHARD_COUNT) return;
    try {
      this.makeRoom(dirname(file), size);
      writeFileSync(temporary, bytes);
      renameSync(temporary, file);
    } catch {
      ignoringFailure(() => rmSync(temporary));
      // The user may have deleted the folder, and the next write then makes it again.
      this.freeBytes.delete(dirname(file));
    }
  }

  private fileOf(key: string): string {
    const shard = Number.parseInt(key.slice(0, 2), 16) % SHARD_COUNT;
    return join(this.folder, 'results', String(shard), key);
  }

  private makeRoom(shard: string, size: number): void {
    let free = this.freeBytes.get(shard) ?? 0;
    if (free < size) {
      const limit = this.maxBytes / SHARD_COUNT;
      free = Math.max(size, HEADROOM * limit);
      mkdirSync(shard, { recursive: true });
      evictOldest(shard, limit - free);
    }
    this.freeBytes.set(shard, free - size);
  }
}

/** Deletes the files that were used longest ago, including any that a killed process left, until the rest fit. */
function evictOldest(shard: string, maxBytes: number): void {
  const files = readdirSync(shard)
    .filter((name) => OWN_FILE.test(name))
    .flatMap((name) => {
      const path = join(shard, name);
      // Another process may have just deleted the file.
      const stats = statSync(path, { throwIfNoEntry: false });
      return stats?.isFile() ? { path, size: sizeOnDisk(stats.size), usedAt: stats.mtimeMs } : [];
    });
  let total = 0;
  for (const { path, size } of files.sort((a, b) => b.usedAt - a.usedAt)) {
    total += size;
    if (total > maxBytes) rmSync(path, { force: true });
  }
}

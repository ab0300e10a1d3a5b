/** The results that the user has selected. They are kept in the URL's hash, so that a link can name them. */

import { signal } from '@preact/signals';
import type { ResultName } from '../report/model/report.js';

export const urlHash = signal(location.hash);
addEventListener('hashchange', () => {
  urlHash.value = location.hash;
});

/** The parameter names in the URL's hash, for the main result and for the one shown beside it. */
const HASH_KEYS = [
  { version: 'variant', system: 'system' },
  { version: 'beside', system: 'beside_system' },
] as const;

/** Falls back on a partial match, because not every variant runs under every system. */
const closestResult = <Result extends ResultName>(
  available: readonly Result[],
  { version, system }: Record<keyof ResultName, string | null>,
): Result =>
  available.find((result) => result.version === version && result.system === system) ??
  available.find((result) => result.version === version) ??
  available.find((result) => result.system === system) ??
  available[0];

/** Returns the one or two results that the URL's hash selects. */
export function selectedResults<Result extends ResultName>(available: readonly Result[]): Result[] {
  const params = new URLSearchParams(urlHash.value.slice(1));
  return HASH_KEYS.filter(({ version }, index) => available.length > index && (index === 0 || params.has(version))).map(
    ({ version, system }) => closestResult(available, { version: params.get(version), system: params.get(system) }),
  );
}

export function writeSelection(results: readonly ResultName[]): void {
  const entries = results.flatMap(({ version, system }, index) => [
    [HASH_KEYS[index].version, version],
    [HASH_KEYS[index].system, system],
  ]);
  location.hash = String(new URLSearchParams(entries));
}

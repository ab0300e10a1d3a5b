/** The results that the user has selected. They are kept in the URL's hash, so that a link can name them. */

import { signal } from '@preact/signals';
import type { ResultName } from '../report/model/report.js';
import { systemTitle } from '../report/text/format.js';

export const urlHash = signal(location.hash);
addEventListener('hashchange', () => {
  urlHash.value = location.hash;
});

/** The hash's parameter names for the main result, and for the one beside it. A system is given by its title. */
const HASH_KEYS = [
  { variant: 'variant', system: 'system' },
  { variant: 'beside', system: 'beside_system' },
] as const;

/** Returns the one or two results that the URL's hash selects. */
export function selectedResults<Result extends ResultName>(available: readonly Result[]): Result[] {
  if (available.length === 0) return [];
  const params = new URLSearchParams(urlHash.value.slice(1));
  const isSideBySide = available.length > 1 && params.has(HASH_KEYS[1].variant);
  return HASH_KEYS.slice(0, isSideBySide ? 2 : 1).map((keys) => {
    const hasSystem = ({ system }: Result) => systemTitle(system) === params.get(keys.system);
    const ofVariant = available.filter(({ variant }) => variant === params.get(keys.variant));
    // A partial match is the next best, because not every variant runs under every system.
    return ofVariant.find(hasSystem) ?? ofVariant.at(0) ?? available.find(hasSystem) ?? available[0];
  });
}

export function writeSelection(results: readonly ResultName[]): void {
  const entries = results.flatMap(({ variant, system }, index) => [
    [HASH_KEYS[index].variant, variant],
    [HASH_KEYS[index].system, systemTitle(system)],
  ]);
  location.hash = String(new URLSearchParams(entries));
}

import { useEffect, useState } from 'preact/hooks';
import { printable } from '../report/formats/printable.js';
import type { ResultName } from '../report/heading.js';
import { variantInWords } from '../report/settings.js';

/** The keys in the address, for the result in hand and for one beside it. */
const KEYS = [
  { version: 'variant', system: 'system' },
  { version: 'beside', system: 'beside_system' },
] as const;

/** Not every variant runs under every system. */
const nearest = (
  all: readonly ResultName[],
  { version, system }: Record<keyof ResultName, string | null>,
): ResultName =>
  all.find((each) => each.version === version && each.system === system) ??
  all.find((each) => each.version === version) ??
  all.find((each) => each.system === system) ??
  all[0];

/** The one or two of `all` that the address names. */
export function usePicked(all: readonly ResultName[]): ResultName[] {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const heed = (): void => setHash(location.hash);
    addEventListener('hashchange', heed);
    return () => removeEventListener('hashchange', heed);
  }, []);
  const address = new URLSearchParams(hash.slice(1));
  return KEYS.filter(({ version }, at) => all.length > at && (at === 0 || address.has(version))).map(
    ({ version, system }) => nearest(all, { version: address.get(version), system: address.get(system) }),
  );
}

function pick(results: readonly ResultName[]): void {
  const entries = results.flatMap(({ version, system }, at) => [
    [KEYS[at].version, version],
    [KEYS[at].system, system],
  ]);
  location.hash = String(new URLSearchParams(entries));
}

export function Picker({ all, picked }: { all: readonly ResultName[]; picked: readonly ResultName[] }) {
  const select = (at: number, key: keyof ResultName, label: string) => {
    const options = [...new Set(all.map((each) => each[key]))];
    const change = (value: string): void => pick(picked.with(at, { ...picked[at], [key]: value }));
    return (
      options.length > 1 && (
        <label>
          {label}
          <select value={picked[at][key]} onChange={({ currentTarget }) => change(currentTarget.value)}>
            {options.map((option) => (
              <option key={option} value={option}>
                {printable(variantInWords(option))}
              </option>
            ))}
          </select>
        </label>
      )
    );
  };
  const next = all[(all.indexOf(picked[0]) + 1) % all.length];
  return (
    <nav class="picker" aria-label="Results">
      {select(0, 'version', 'Variant')}
      {select(0, 'system', 'System')}
      <label>
        <input
          type="checkbox"
          checked={picked.length > 1}
          onChange={() => pick(picked.length > 1 ? [picked[0]] : [picked[0], next])}
        />
        Side by side
      </label>
      {picked.length > 1 && select(1, 'version', 'with variant')}
      {picked.length > 1 && select(1, 'system', 'with system')}
    </nav>
  );
}

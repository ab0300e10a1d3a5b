import { useEffect, useState } from 'preact/hooks';
import type { ResultName } from '../../report/model/report.js';
import { describeVariant } from '../../report/text/paths.js';
import { printable } from '../../report/text/printable.js';

/** The parameter names in the URL's hash, for the main result and for the one shown beside it. */
const HASH_KEYS = [
  { version: 'variant', system: 'system' },
  { version: 'beside', system: 'beside_system' },
] as const;

/** Falls back on a partial match, because not every variant runs under every system. */
const closestResult = (
  available: readonly ResultName[],
  { version, system }: Record<keyof ResultName, string | null>,
): ResultName =>
  available.find((result) => result.version === version && result.system === system) ??
  available.find((result) => result.version === version) ??
  available.find((result) => result.system === system) ??
  available[0];

/** Returns the one or two results that the URL's hash selects. */
export function useSelectedResults(available: readonly ResultName[]): ResultName[] {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const onHashChange = (): void => setHash(location.hash);
    addEventListener('hashchange', onHashChange);
    return () => removeEventListener('hashchange', onHashChange);
  }, []);
  const params = new URLSearchParams(hash.slice(1));
  return HASH_KEYS.filter(({ version }, index) => available.length > index && (index === 0 || params.has(version))).map(
    ({ version, system }) => closestResult(available, { version: params.get(version), system: params.get(system) }),
  );
}

function writeSelection(results: readonly ResultName[]): void {
  const entries = results.flatMap(({ version, system }, index) => [
    [HASH_KEYS[index].version, version],
    [HASH_KEYS[index].system, system],
  ]);
  location.hash = String(new URLSearchParams(entries));
}

export function ResultPicker({
  available,
  selected,
}: {
  available: readonly ResultName[];
  selected: readonly ResultName[];
}) {
  const dropdown = (index: number, key: keyof ResultName, label: string) => {
    const options = [...new Set(available.map((result) => result[key]))];
    const onChange = (value: string): void =>
      writeSelection(selected.with(index, { ...selected[index], [key]: value }));
    return (
      options.length > 1 && (
        <label>
          {label}
          <select value={selected[index][key]} onChange={({ currentTarget }) => onChange(currentTarget.value)}>
            {options.map((option) => (
              <option key={option} value={option}>
                {printable(describeVariant(option))}
              </option>
            ))}
          </select>
        </label>
      )
    );
  };
  const next = available[(available.indexOf(selected[0]) + 1) % available.length];
  return (
    <nav class="picker" aria-label="Results">
      {dropdown(0, 'version', 'Variant')}
      {dropdown(0, 'system', 'System')}
      <label>
        <input
          type="checkbox"
          checked={selected.length > 1}
          onChange={() => writeSelection(selected.length > 1 ? [selected[0]] : [selected[0], next])}
        />
        Side by side
      </label>
      {selected.length > 1 && dropdown(1, 'version', 'with variant')}
      {selected.length > 1 && dropdown(1, 'system', 'with system')}
    </nav>
  );
}

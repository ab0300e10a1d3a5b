import type { ResultName } from '../../report/model/report.js';
import { describeVariant } from '../../report/text/paths.js';
import { printable } from '../../report/text/printable.js';
import { selectedResults, writeSelection } from '../selection.js';

export function ResultPicker({ available }: { available: readonly ResultName[] }) {
  if (available.length < 2) return null;
  const selected = selectedResults(available);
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

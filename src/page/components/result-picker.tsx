import type { ResultName } from '../../report/model/report.js';
import { systemTitle } from '../../report/text/format.js';
import { describeVariant } from '../../report/text/paths.js';
import { printable } from '../../report/text/printable.js';
import { selectedResults, writeSelection } from '../selection.js';

const OPTION_TITLES = { variant: describeVariant, system: systemTitle };

/** Lets the user choose which result to show, and a second one to show beside it. */
export function ResultPicker({ available }: { available: readonly ResultName[] }) {
  if (available.length < 2) return null;
  const selected = selectedResults(available);
  const isSideBySide = selected.length > 1;
  const next = available[(available.indexOf(selected[0]) + 1) % available.length];

  /** `column` is 0 for the main result, and 1 for the one beside it. */
  function dropdown(column: number, key: keyof ResultName, label: string) {
    const options = [...new Set(available.map((result) => result[key]))];
    if (options.length < 2) return null;
    const choose = (value: string) => writeSelection(selected.with(column, { ...selected[column], [key]: value }));
    return (
      <label>
        {label}
        <select value={selected[column][key]} onChange={({ currentTarget }) => choose(currentTarget.value)}>
          {options.map((option) => (
            <option key={option} value={option}>
              {printable(OPTION_TITLES[key](option))}
            </option>
          ))}
        </select>
      </label>
    );
  }

  const toggleSideBySide = () => writeSelection(isSideBySide ? [selected[0]] : [selected[0], next]);
  return (
    <nav class="picker" aria-label="Results">
      {dropdown(0, 'variant', 'Variant')}
      {dropdown(0, 'system', 'System')}
      <label>
        <input type="checkbox" checked={isSideBySide} onChange={toggleSideBySide} />
        Side by side
      </label>
      {isSideBySide && dropdown(1, 'variant', 'with variant')}
      {isSideBySide && dropdown(1, 'system', 'with system')}
    </nav>
  );
}

import { useState } from 'preact/hooks';
import { printable } from '../../report/formats/printable.js';
import type { Captioned, Setting } from './settings.js';
import type { Workbench } from './workbench.js';

/** Its name is its path. */
export function Field({ bench, setting }: { bench: Workbench; setting: Setting }) {
  const { path, label, value, options } = setting;
  // What the reader types stays as typed, until the field is left or the value changes by other means.
  const [own, setOwn] = useState<{ text: string; change: number }>();
  const typed = bench.typed.get(path);
  const shown = typed?.value ?? (own?.change === bench.outsideChanges ? own.text : value);
  const shared = {
    name: path,
    value: shown,
    'aria-label': printable(label),
    'aria-invalid': typed?.problem !== undefined,
    'aria-describedby': typed?.problem && 'problems',
    onFocus: () => bench.focus(path),
    onBlur: () => setOwn(undefined),
    onInput({ currentTarget }: { currentTarget: { value: string } }): void {
      setOwn({ text: currentTarget.value, change: bench.outsideChanges });
      bench.type(setting, currentTarget.value);
    },
  };
  if (options === undefined)
    return (
      <input
        {...shared}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        style={{ width: `${Math.max(2, shown.length) + 2}ch` }}
      />
    );
  return (
    <select {...shared}>
      {[...new Set([...options, value])].map((option) => (
        <option key={option} value={option} disabled={!options.includes(option)}>
          {printable(option)}
        </option>
      ))}
    </select>
  );
}

/** Each with its `caption` before it. */
export const Fields = ({ bench, settings }: { bench: Workbench; settings: readonly Captioned[] }) =>
  settings.length === 0 ? null : (
    <dl class="skills">
      {settings.map((setting) => (
        <div key={setting.path}>
          <dt>{printable(setting.caption)}</dt>
          <dd>
            <Field bench={bench} setting={setting} />
          </dd>
        </div>
      ))}
    </dl>
  );

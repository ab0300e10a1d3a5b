import { useState } from 'preact/hooks';
import { printable } from '../../../report/text/printable.js';
import type { CaptionedField, EditableField } from '../state/editable-fields.js';
import type { EditorStore } from '../state/editor-store.js';

/** A text box or drop-down for one scenario value. The element's `name` is the value's dotted path. */
export function FieldInput({ store, field }: { store: EditorStore; field: EditableField }) {
  const { path, label, value, options } = field;
  // The user's exact text is kept until the field loses focus, or something else changes the value.
  const [local, setLocal] = useState<{ text: string; revision: number }>();
  const pending = store.pendingEdits.get(path);
  const text = pending?.value ?? (local?.revision === store.externalRevision ? local.text : value);
  const props = {
    name: path,
    value: text,
    'aria-label': printable(label),
    'aria-invalid': pending?.problem !== undefined,
    'aria-describedby': pending?.problem && 'problems',
    onFocus: () => store.focus(path),
    onBlur: () => setLocal(undefined),
    onInput({ currentTarget }: { currentTarget: { value: string } }): void {
      setLocal({ text: currentTarget.value, revision: store.externalRevision });
      store.editField(field, currentTarget.value);
    },
  };
  if (options === undefined)
    return (
      <input
        {...props}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        style={{ width: `${Math.max(2, text.length) + 2}ch` }}
      />
    );
  return (
    <select {...props}>
      {[...new Set([...options, value])].map((option) => (
        <option key={option} value={option} disabled={!options.includes(option)}>
          {printable(option)}
        </option>
      ))}
    </select>
  );
}

/** Shows each field with its caption before it. */
export const FieldList = ({ store, fields }: { store: EditorStore; fields: readonly CaptionedField[] }) =>
  fields.length === 0 ? null : (
    <dl class="skills">
      {fields.map((field) => (
        <div key={field.path}>
          <dt>{printable(field.caption)}</dt>
          <dd>
            <FieldInput store={store} field={field} />
          </dd>
        </div>
      ))}
    </dl>
  );

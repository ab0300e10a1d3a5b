import { printable } from '../../../report/text/printable.js';
import type { CaptionedField, EditableField } from '../state/editable-fields.js';
import { stopTyping, typeInField } from '../state/editor.js';
import type { Store } from '../state/store.js';

/** A text box or drop-down for one scenario value. The element's `name` is the value's dotted path. */
export function FieldInput({ store, field }: { store: Store; field: EditableField }) {
  const { path, label, value, options } = field;
  const { fieldEdits, typing } = store.editor.value;
  // The box shows what the user typed, even if it has been rejected or is not yet in the scenario.
  const edit = [...fieldEdits, typing].find((candidate) => candidate?.field.path === path);
  const text = edit?.value ?? value;
  const props = {
    name: path,
    value: text,
    'aria-label': printable(label),
    'aria-invalid': edit?.problem !== undefined,
    'aria-describedby': edit?.problem && 'problems',
    onFocus(): void {
      store.focusedPath.value = path;
    },
    onBlur: () => store.apply(stopTyping),
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      store.apply(typeInField, store.editOf(field, currentTarget.value)),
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
  // A current value that is not an option, such as "mixed", is shown but cannot be chosen.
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
export const FieldList = ({ store, fields }: { store: Store; fields: readonly CaptionedField[] }) =>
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

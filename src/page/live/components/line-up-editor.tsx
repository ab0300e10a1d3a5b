import type { Fighter } from '../../../report/model/report.js';
import { printable } from '../../../report/text/printable.js';
import { KeyFigureList } from '../../components/blocks.js';
import { StatBlockCard } from '../../components/stat-block-card.js';
import { countField, type MatchupFields, type MemberFields, type SideFields } from '../state/editable-fields.js';
import { setField } from '../state/editor.js';
import type { Store } from '../state/store.js';
import { FieldInput, FieldList } from './field-input.js';

interface Props {
  store: Store;
  fields: MatchupFields;
  /** The combatants of the displayed result, with their figures. */
  fighters: readonly Fighter[];
}

function AddCreatureSelect({ store, side }: { store: Store; side: SideFields }) {
  function add({ currentTarget }: { currentTarget: HTMLSelectElement }): void {
    store.apply(setField, store.editOf(countField(side, currentTarget.value), '1'));
    currentTarget.value = '';
  }

  return (
    <select aria-label={printable(`Add a creature to ${side.name}`)} onChange={add}>
      <option value="">Add a creature…</option>
      {side.addable.map((name) => (
        <option key={name} value={name}>
          {printable(name)}
        </option>
      ))}
    </select>
  );
}

function MemberEditor({ store, member, fighter }: { store: Store; member: MemberFields; fighter?: Fighter }) {
  const { statBlock, count, fieldFor, extraFields } = member;
  const countInput = count && (
    <>
      How many <FieldInput store={store} field={count} />
    </>
  );
  return (
    <StatBlockCard
      block={statBlock}
      aside={<span class="fighter-side">{countInput ?? 'summoned'}</span>}
      renderField={(stat, owner) => <FieldInput store={store} field={fieldFor(stat, owner)} />}
    >
      <FieldList store={store} fields={extraFields} />
      <KeyFigureList figures={fighter?.keyFigures ?? []} isInStatBlock />
    </StatBlockCard>
  );
}

/** Shows each side's stat blocks with an input for every number, followed by the rule switches. */
export function LineUpEditor({ store, fields: { sides, rulings }, fighters }: Props) {
  const fighterOf = (side: SideFields, { name }: MemberFields) =>
    fighters.find(({ sideName, member }) => sideName === side.name && member === name);
  return (
    <fieldset disabled={store.hasErrors.value}>
      <legend>Change any number here, and the fights are played again.</legend>
      {sides.map((side, index) => (
        <div key={side.path} class={index === 0 ? 'side-0' : 'side-1'}>
          <div class="side-header">
            <h3>{printable(side.name)}</h3>
            <FieldList store={store} fields={side.sideOptions} />
            <AddCreatureSelect store={store} side={side} />
          </div>
          <div class="fighters">
            {side.members.map((member) => (
              <MemberEditor key={member.name} store={store} member={member} fighter={fighterOf(side, member)} />
            ))}
          </div>
        </div>
      ))}
      <details class="replay">
        <summary>Change the rulings</summary>
        {rulings.map((ruling) => (
          <div key={ruling.path} class="ruling">
            <FieldList store={store} fields={[ruling]} />
            <span class="note">{ruling.description}</span>
          </div>
        ))}
      </details>
    </fieldset>
  );
}

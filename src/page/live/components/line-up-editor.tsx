import type { Fighter } from '../../../report/model/report.js';
import { printable } from '../../../report/text/printable.js';
import { KeyFigureList } from '../../components/blocks.js';
import { StatBlockCard } from '../../components/stat-block-card.js';
import type { MatchupFields, SideFields } from '../state/editable-fields.js';
import type { EditorStore } from '../state/editor-store.js';
import { FieldInput, FieldList } from './field-input.js';

interface Props {
  store: EditorStore;
  fields: MatchupFields;
  /** The combatants of the displayed result, with their figures. */
  fighters: readonly Fighter[];
}

function AddCreatureSelect({
  store,
  side: { side, path },
  creatures,
}: {
  store: EditorStore;
  side: SideFields;
  creatures: readonly string[];
}) {
  const available = creatures.filter(
    (name) => !side.members.some((member) => member.name === name && member.summonedAs === null),
  );
  return (
    <select
      aria-label={printable(`Add a creature to ${side.name}`)}
      value=""
      onChange={({ currentTarget: { value } }) =>
        store.setField({ path: `${path}.members.${value}`, label: `${value}, number in ${side.name}`, value: '0' }, '1')
      }
    >
      <option value="">Add a creature…</option>
      {available.map((name) => (
        <option key={name} value={name}>
          {printable(name)}
        </option>
      ))}
    </select>
  );
}

/** Shows each side's stat blocks with an input for every number, followed by the rule switches. */
export function LineUpEditor({ store, fields: { sides, rulings, creatures }, fighters }: Props) {
  const figuresOf = (side: string, name: string) =>
    fighters.find(({ sideName, member }) => sideName === side && member === name)?.keyFigures ?? [];
  return (
    <fieldset disabled={store.drafts.errors.problems.length > 0}>
      <legend>Change any number here, and the fights are played again.</legend>
      {sides.map((sideFields, index) => (
        <div key={sideFields.path} class={`side-${Math.min(1, index)}`}>
          <div class="side">
            <h3>{printable(sideFields.side.name)}</h3>
            <FieldList store={store} fields={sideFields.sideOptions} />
            <AddCreatureSelect store={store} side={sideFields} creatures={creatures} />
          </div>
          <div class="fighters">
            {sideFields.members.map(({ member, statBlock, count, fieldFor, extraFields }) => (
              <StatBlockCard
                key={member.name}
                block={statBlock}
                aside={
                  <span class="who">
                    {count ? (
                      <>
                        How many <FieldInput store={store} field={count} />
                      </>
                    ) : (
                      'summoned'
                    )}
                  </span>
                }
                renderField={(stat, owner) => <FieldInput store={store} field={fieldFor(stat, owner)} />}
              >
                <FieldList store={store} fields={extraFields} />
                {figuresOf(sideFields.side.name, member.name).length > 0 && (
                  <KeyFigureList figures={figuresOf(sideFields.side.name, member.name)} kind="did" />
                )}
              </StatBlockCard>
            ))}
          </div>
        </div>
      ))}
      <details class="story">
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

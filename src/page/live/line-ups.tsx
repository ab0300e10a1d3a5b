import { printable } from '../../report/formats/printable.js';
import type { Fighter } from '../../report/report.js';
import { Figures } from '../blocks.js';
import { StatBlockView } from '../stat-block.js';
import { Field, Fields } from './fields.js';
import type { Settings, SideSettings } from './settings.js';
import type { Workbench } from './workbench.js';

interface Props {
  bench: Workbench;
  settings: Settings;
  /** With what each did in the result on show. */
  fighters: readonly Fighter[];
}

function Recruit({
  bench,
  side: { side, path },
  creatures,
}: {
  bench: Workbench;
  side: SideSettings;
  creatures: readonly string[];
}) {
  const others = creatures.filter(
    (name) => !side.members.some((member) => member.name === name && member.summonedAs === null),
  );
  return (
    <select
      aria-label={printable(`Add a creature to ${side.name}`)}
      value=""
      onChange={({ currentTarget: { value } }) =>
        bench.set({ path: `${path}.members.${value}`, label: `${value}, number in ${side.name}`, value: '0' }, '1')
      }
    >
      <option value="">Add a creature…</option>
      {others.map((name) => (
        <option key={name} value={name}>
          {printable(name)}
        </option>
      ))}
    </select>
  );
}

/** Who fights, with every number a field. */
export function LineUps({ bench, settings: { sides, rulings, creatures }, fighters }: Props) {
  const didOf = (side: string, name: string) =>
    fighters.find(({ sideName, member }) => sideName === side && member === name)?.did ?? [];
  return (
    <fieldset disabled={bench.drafts.faults.problems.length > 0}>
      <legend>Change any number here, and the fights are played again.</legend>
      {sides.map((each, at) => (
        <div key={each.path} class={`side-${Math.min(1, at)}`}>
          <div class="side">
            <h3>{printable(each.side.name)}</h3>
            <Fields bench={bench} settings={each.own} />
            <Recruit bench={bench} side={each} creatures={creatures} />
          </div>
          <div class="fighters">
            {each.members.map(({ member, statBlock, count, settingOf, others }) => (
              <StatBlockView
                key={member.name}
                block={statBlock}
                aside={
                  <span class="who">
                    {count ? (
                      <>
                        How many <Field bench={bench} setting={count} />
                      </>
                    ) : (
                      'summoned'
                    )}
                  </span>
                }
                field={(stat, of) => <Field bench={bench} setting={settingOf(stat, of)} />}
              >
                <Fields bench={bench} settings={others} />
                {didOf(each.side.name, member.name).length > 0 && (
                  <Figures figures={didOf(each.side.name, member.name)} kind="did" />
                )}
              </StatBlockView>
            ))}
          </div>
        </div>
      ))}
      <details class="story">
        <summary>Change the rulings</summary>
        {rulings.map((ruling) => (
          <div key={ruling.path} class="ruling">
            <Fields bench={bench} settings={[ruling]} />
            <span class="note">{ruling.about}</span>
          </div>
        ))}
      </details>
    </fieldset>
  );
}

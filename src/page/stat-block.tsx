import type { ComponentChildren } from 'preact';
import type { Entry, Stat, StatBlock } from '../report/creatures/stat-block.js';
import { printable } from '../report/formats/printable.js';

interface Props {
  block: StatBlock;
  /** Goes beside its name. */
  aside?: ComponentChildren;
  /** Shows a value that can be set, in place of its text. */
  field?: (stat: Stat, of: string) => ComponentChildren;
  children?: ComponentChildren;
}

const Line = ({ name, text, isAttack, children }: Entry & { isAttack?: boolean; children?: ComponentChildren }) => (
  <div class={isAttack ? 'entry attack' : 'entry'}>
    <strong>{printable(name)}.</strong> {printable(text)}
    {children}
  </div>
);

export function StatBlockView({ block, aside, field, children }: Props) {
  const { name, description, tags, stats, skills, attacks, traits, abilities } = block;
  const row = (kind: string, all: readonly Stat[], of = name) =>
    all.length > 0 && (
      <dl class={kind}>
        {all.map((stat) => (
          <div key={stat.label}>
            <dt>{printable(stat.label)}</dt>
            <dd>{field && stat.path ? field(stat, of) : printable(stat.value)}</dd>
          </div>
        ))}
      </dl>
    );
  return (
    <article class="stat-block">
      <header>
        <h3>{printable(name)}</h3>
        {aside}
      </header>
      {tags.length > 0 && <p class="tags">{printable(tags.join(', '))}</p>}
      {description && <p class="description">{printable(description)}</p>}
      {row('stats', stats)}
      {row('skills', skills)}
      {attacks.map((attack) => (
        <Line key={attack.name} {...attack} isAttack>
          {field && row('skills', attack.fields, `${name}, ${attack.name}`)}
        </Line>
      ))}
      {[...traits, ...abilities].map((entry) => (
        <Line key={entry.name} {...entry} />
      ))}
      {children}
    </article>
  );
}

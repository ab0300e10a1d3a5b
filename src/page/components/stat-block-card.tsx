import type { ComponentChildren } from 'preact';
import type { NamedText, StatField } from '../../engine/system/stat-block-view.js';
import type { StatBlock } from '../../report/creatures/stat-block.js';
import { printable } from '../../report/text/printable.js';

interface Props {
  block: StatBlock;
  /** Content to place beside the creature's name. */
  aside?: ComponentChildren;
  /** Renders an input in place of an editable stat's text. `owner` names the creature or attack that has the stat. */
  renderField?: (stat: StatField, owner: string) => ComponentChildren;
  children?: ComponentChildren;
}

type LineProps = NamedText & { isAttack?: boolean; children?: ComponentChildren };

const NamedLine = ({ name, text, isAttack, children }: LineProps) => (
  <div class={isAttack ? 'entry attack' : 'entry'}>
    <strong>{printable(name)}.</strong> {printable(text)}
    {children}
  </div>
);

/** Shows a creature's stat block, in a report or in the book. `children` go at its foot. */
export function StatBlockCard({ block, aside, renderField, children }: Props) {
  const { name, description, tags, stats, skills, attacks, traits, abilities } = block;
  const statRow = (className: string, items: readonly StatField[], owner = name) =>
    items.length > 0 && (
      <dl class={className}>
        {items.map((stat) => (
          <div key={stat.label}>
            <dt>{printable(stat.label)}</dt>
            <dd>{renderField && stat.path ? renderField(stat, owner) : printable(stat.value)}</dd>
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
      {statRow('stats', stats)}
      {statRow('skills', skills)}
      {attacks.map((attack) => (
        <NamedLine key={attack.name} {...attack} isAttack>
          {renderField && statRow('skills', attack.fields, `${name}, ${attack.name}`)}
        </NamedLine>
      ))}
      {[...traits, ...abilities].map((entry) => (
        <NamedLine key={entry.name} {...entry} />
      ))}
      {children}
    </article>
  );
}

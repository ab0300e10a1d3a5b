import { useState } from 'preact/hooks';
import { printable } from '../../report/formats/printable.js';
import type { Block } from '../../report/report.js';
import { tuneReport } from '../../report/tune/tune.js';
import { the } from '../../report/words.js';
import { sideName } from '../../scenario/encounter.js';
import type { Case } from '../../scenario/scenario.js';
import { Blocks } from '../blocks.js';
import { aim } from './aiming.js';
import type { Setting } from './settings.js';
import type { Workbench } from './workbench.js';

interface Answer {
  /** It is shown for as long as this is the case in hand. */
  played: Case;
  blocks: Block[];
  /** The nearest value, where none will do. */
  take?: () => void;
}

/** Asks `tune` for the value of one field. It follows the field that was last entered. */
export function Target({ bench, settings }: { bench: Workbench; settings: readonly Setting[] }) {
  const [percent, setPercent] = useState('70');
  const [chosen, setChosen] = useState({ path: '', focused: '' });
  const [latest, setLatest] = useState<Answer>();
  const [isBusy, setBusy] = useState(false);
  const numbers = [
    ...new Map(settings.filter(({ value }) => /^[-+]?\d+$/.test(value)).map((each) => [each.path, each])).values(),
  ];
  const wanted = chosen.focused === bench.focused ? chosen.path : bench.focused;
  const setting =
    numbers.find(({ path }) => path === wanted) ?? numbers.find(({ path }) => path === chosen.path) ?? numbers[0];
  const { stage, drafts } = bench;
  const [played] = stage.cases;
  const answer = latest?.played === played ? latest : undefined;
  const tell = (blocks: Block[], take?: () => void): void => setLatest({ played: stage.cases[0], blocks, take });

  async function search(event: Event): Promise<void> {
    event.preventDefault();
    bench.settle();
    const { path, label, value } = setting;
    setBusy(true);
    tell([{ text: `Trying values of ${label}…` }]);
    try {
      const { axes, tuning } = await aim(
        stage.pool,
        drafts.edition.scenario,
        stage.cases[0],
        path,
        Number(value),
        `${percent.replace('%', '')}%`,
      );
      const { answer: blocks } = tuneReport([{ ...axes[0], path: label }], [tuning], []);
      const take = (): void => bench.set(setting, tuning.best.values[0]);
      if (tuning.met) take();
      tell(
        blocks.filter((block) => !('heading' in block)),
        tuning.met ? undefined : take,
      );
    } catch (error) {
      const { name, message } = error as Error;
      const dropped = 'The search was dropped, since something was changed.';
      tell([{ text: name === 'AbortError' ? dropped : message.replace(/^--target/, 'Target') }]);
    }
    setBusy(false);
  }

  return (
    <form class="ask" onSubmit={search}>
      Make {printable(the(sideName(played.encounter, 0)))} {played.encounter.kind === 'fight' ? 'win' : 'finish'}{' '}
      <input
        aria-label="Target, in per cent"
        inputMode="decimal"
        size={3}
        value={percent}
        onInput={({ currentTarget }) => setPercent(currentTarget.value)}
      />
      % by changing{' '}
      <select
        aria-label="What to change"
        value={setting.path}
        onChange={({ currentTarget }) => setChosen({ path: currentTarget.value, focused: bench.focused })}
      >
        {numbers.map(({ path, label }) => (
          <option key={path} value={path}>
            {printable(label)}
          </option>
        ))}
      </select>{' '}
      <button type="submit" disabled={isBusy || drafts.faults.problems.length > 0}>
        Find it
      </button>
      <div aria-live="polite">
        {answer && <Blocks blocks={answer.blocks} />}
        {answer?.take && (
          <button type="button" onClick={answer.take}>
            Take the nearest
          </button>
        )}
      </div>
    </form>
  );
}

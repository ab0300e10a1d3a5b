import { useState } from 'preact/hooks';
import type { Case } from '../../scenario/scenario.js';
import { LIMITS } from '../../schema/fields.js';
import { narrate } from '../../simulate/replay.js';
import { Story } from '../blocks.js';
import type { Workbench } from './workbench.js';

const MOST_LINES = 3000;

export function Replayer({ bench }: { bench: Workbench }) {
  const [story, setStory] = useState<{ played: Case; title: string; lines: string[] }>();

  async function show(event: Event): Promise<void> {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const [played] = bench.stage.cases;
    const fight = Number(form.get('fight'));
    const lines: string[] = [];
    try {
      const encounter = await bench.stage.pool.practised(played.encounter);
      narrate(encounter, played.seed, fight, (line) => lines.push(line), {
        mostLines: MOST_LINES,
        why: form.has('why'),
      });
    } catch (error) {
      lines.push((error as Error).message);
    }
    setStory({ played, title: `Fight ${fight}`, lines });
  }

  return (
    <form class="ask" onSubmit={show}>
      <label>
        Fight number <input name="fight" type="number" required min={1} max={LIMITS.runs} defaultValue="1" />
      </label>{' '}
      <label>
        <input name="why" type="checkbox" defaultChecked /> with the reasons for each choice
      </label>{' '}
      <button type="submit">Replay</button>
      {story && story.played === bench.stage.cases[0] && <Story title={story.title} lines={story.lines} isOpen />}
    </form>
  );
}

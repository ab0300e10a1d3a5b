import { useState } from 'preact/hooks';
import type { Matchup } from '../../../scenario/scenario.js';
import { LIMITS } from '../../../schema/limits.js';
import { streamReplay } from '../../../simulate/game/replay.js';
import { ReplayLog } from '../../components/blocks.js';
import type { Store } from '../state/store.js';

const MAX_LINES = 3000;

/** Narrates one fight of the selected matchup. The replay is hidden once that matchup changes. */
export function ReplayForm({ store }: { store: Store }) {
  const [replay, setReplay] = useState<{ matchup: Matchup; title: string; lines: string[] }>();
  const [matchup] = store.matchups.value;

  async function onSubmit(event: Event): Promise<void> {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const fight = Number(form.get('fight'));
    const lines: string[] = [];
    try {
      const encounter = await store.pool.value.trained(matchup.encounter);
      const options = { maxLines: MAX_LINES, why: form.has('why') };
      streamReplay(encounter, matchup.seed, fight, (line) => lines.push(line), options);
    } catch (error) {
      lines.push((error as Error).message);
    }
    setReplay({ matchup, title: `Fight ${fight}`, lines });
  }

  return (
    <form class="tool-form" onSubmit={onSubmit}>
      <label>
        Fight number <input name="fight" type="number" required min={1} max={LIMITS.runs} defaultValue="1" />
      </label>{' '}
      <label>
        <input name="why" type="checkbox" defaultChecked /> with the reasons for each choice
      </label>{' '}
      <button type="submit">Replay</button>
      {replay && replay.matchup === matchup && <ReplayLog title={replay.title} lines={replay.lines} isOpen />}
    </form>
  );
}

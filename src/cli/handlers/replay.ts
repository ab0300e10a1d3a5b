import { labelOf } from '../../analysis/summary.js';
import { readWhole } from '../../engine/fields.js';
import { systemTitle } from '../../report/words.js';
import { BASE } from '../../scenario/variants.js';
import { replay } from '../../simulate/replay.js';
import type { flags } from '../commands/replay.js';
import { interruptibly } from '../exit.js';
import type { Given } from '../flags.js';
import { readFlag, type Session } from '../session.js';

/** Fights that confirm a result are numbered beyond the limit on runs, and can be replayed too. */
const LAST_FIGHT = 2 ** 31 - 1;

export function handle(session: Session, given: Given<typeof flags>): void {
  const fight = readFlag('fight', given.fight, (typed) => readWhole(typed, 1, LAST_FIGHT));
  const cases = session.loadOne().cases.filter((played) => session.isChosen(played));
  const replays = interruptibly(() =>
    cases.map((played) => ({ played, ...replay(played.encounter, played.seed, fight) })),
  );
  for (const [index, { played, lines }] of replays.entries()) {
    const variant = played.variant === BASE ? '' : `${played.variant}, `;
    const heading = `${played.scenario}: ${variant}${systemTitle(played.system)}, fight ${fight}, seed ${played.seed}`;
    session.print([...(index > 0 ? [{ text: '' }] : []), { heading }, { preformatted: lines }]);
  }
  session.printJson(
    replays.map(({ played, rounds, lines }) => ({ ...labelOf(played), seed: played.seed, fight, rounds, lines })),
  );
}

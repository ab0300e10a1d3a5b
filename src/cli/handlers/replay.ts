import { labelOf } from '../../analysis/summary.js';
import { PLAYS, type Play } from '../../engine/matchup.js';
import { printable } from '../../report/formats/printable.js';
import { playOf } from '../../report/play.js';
import { systemTitle } from '../../report/words.js';
import type { Encounter } from '../../scenario/encounter.js';
import { withPlay } from '../../scenario/players.js';
import type { Case } from '../../scenario/scenario.js';
import { BASE } from '../../scenario/variants.js';
import { readChoice, readWhole, Unreadable } from '../../schema/fields.js';
import { narrate } from '../../simulate/replay.js';
import type { flags } from '../commands/replay.js';
import { Exit, interruptibly } from '../exit.js';
import type { Given } from '../flags.js';
import { readFlag } from '../read-flags.js';
import type { Session } from '../session.js';
import { toJson, writeOut } from '../stdout.js';

/** Fights that confirm a result are numbered beyond the limit on runs, and can be replayed too. */
const LAST_FIGHT = 2 ** 31 - 1;
const PIECE_LENGTH = 32_768;

/** A long fight has millions of lines, so they are printed as they come, a piece at a time. */
class Printer {
  private held = '';

  add(text: string): void {
    this.held += text;
    if (this.held.length >= PIECE_LENGTH) this.flush();
  }

  flush(): void {
    if (!writeOut(this.held)) process.exit(Exit.Fine);
    this.held = '';
  }
}

/** `practised` has what its experts have learnt. */
type Replayed = Case & { practised: Encounter };

function printText(session: Session, cases: readonly Replayed[], fight: number, why: boolean): void {
  const printer = new Printer();
  for (const [index, played] of cases.entries()) {
    const variant = played.variant === BASE ? '' : `${played.variant}, `;
    const heading = `${played.scenario}: ${variant}${systemTitle(played.system)}, fight ${fight}, seed ${played.seed}`;
    session.print([...(index > 0 ? [{ text: '' }] : []), { heading }]);
    narrate(played.practised, played.seed, fight, (line) => printer.add(`${printable(line)}\n`), { why });
    printer.flush();
    session.print([{ text: playOf([played.encounter]) }]);
  }
}

function printJson(cases: readonly Replayed[], fight: number, why: boolean): void {
  const printer = new Printer();
  printer.add('[');
  for (const [index, played] of cases.entries()) {
    printer.add(`${index > 0 ? ',' : ''}\n  {`);
    for (const [key, value] of Object.entries({ ...labelOf(played), seed: played.seed, fight }))
      printer.add(`\n    "${key}": ${toJson(value)},`);
    let before = '\n    "lines": [';
    const { rounds } = narrate(
      played.practised,
      played.seed,
      fight,
      (line) => {
        printer.add(`${before}\n      ${toJson(line)}`);
        before = ',';
      },
      { why },
    );
    printer.add(`\n    ],\n    "rounds": ${rounds}\n  }`);
  }
  printer.add('\n]\n');
  printer.flush();
}

function readPlays(typed: string): Play[] {
  const plays = (typed.match(/[^\s,]+/g) ?? []).map((each) => readChoice(each, PLAYS));
  if (plays.length !== 2) throw new Unreadable('give one for the party and one for its foes, as in expert,sensible');
  return plays;
}

export async function handle(session: Session, given: Given<typeof flags>): Promise<void> {
  const fight = readFlag('fight', given.fight, (typed) => readWhole(typed, 1, LAST_FIGHT));
  const plays = given.play === undefined ? [] : readFlag('play', given.play, readPlays);
  const { pool } = session;
  const chosen = session.chosenCases(session.loadOne());
  const cases = await session.during(0, () =>
    pool.map(chosen, async (played) => {
      const encounter = plays.reduce((so, play, side) => withPlay(so, side, play), played.encounter);
      return { ...played, encounter, practised: await pool.practised(encounter) };
    }),
  );
  if (given.json) interruptibly(() => printJson(cases, fight, given.why === true));
  else if (!given.quiet) interruptibly(() => printText(session, cases, fight, given.why === true));
}

import { labelOf } from '../../analysis/metrics/result.js';
import { PLAY_LEVELS, type PlayLevel } from '../../engine/setup/fight-setup.js';
import { GAP, section } from '../../report/model/build.js';
import { systemTitle } from '../../report/text/format.js';
import { printable } from '../../report/text/printable.js';
import { describePlay } from '../../report/text/tactics.js';
import type { Encounter } from '../../scenario/encounter.js';
import { withPlayLevel } from '../../scenario/encounters/play-levels.js';
import { readFlag } from '../../scenario/read-flag.js';
import { BASE_VARIANT } from '../../scenario/resolve/variants.js';
import type { Matchup } from '../../scenario/scenario.js';
import { FieldError, readChoice, readInteger } from '../../schema/fields.js';
import { streamReplay } from '../../simulate/game/replay.js';
import type { ArgsOf } from '../args/flags.js';
import type { replay } from '../commands.js';
import { ExitCode, interruptibly } from '../exit.js';
import { toJson, writeStdout } from '../output/stdout.js';
import type { Session } from '../session.js';

/** Fights that confirm a result are numbered above the limit on runs, and they can be replayed too. */
const MAX_FIGHT_NUMBER = 2 ** 31 - 1;
const CHUNK_LENGTH = 32_768;

/** Prints in chunks as the text arrives, because a long fight can have millions of lines. */
class BufferedPrinter {
  private buffer = '';

  add(text: string): void {
    this.buffer += text;
    if (this.buffer.length >= CHUNK_LENGTH) this.flush();
  }

  flush(): void {
    // The reader may close the pipe early, as `head` does.
    if (!writeStdout(this.buffer)) process.exit(ExitCode.Success);
    this.buffer = '';
  }
}

/** `trained` is the matchup's encounter after its expert players have been trained. */
type TrainedMatchup = Matchup & { trained: Encounter };

function printText(session: Session, matchups: readonly TrainedMatchup[], fight: number, why: boolean): void {
  const printer = new BufferedPrinter();
  for (const [index, matchup] of matchups.entries()) {
    const variant = matchup.variant === BASE_VARIANT ? '' : `${matchup.variant}, `;
    const heading = `${matchup.scenario}: ${variant}${systemTitle(matchup.system)}, fight ${fight}, seed ${matchup.seed}`;
    session.print([index > 0 && GAP, section(heading, [])]);
    streamReplay(matchup.trained, matchup.seed, fight, (line) => printer.add(`${printable(line)}\n`), { why });
    printer.flush();
    session.print(describePlay([matchup.encounter]));
  }
}

/** Writes the JSON piece by piece, so that the lines of a long fight are never all in memory. */
function printJson(matchups: readonly TrainedMatchup[], fight: number, why: boolean): void {
  const printer = new BufferedPrinter();
  printer.add('[');
  for (const [index, matchup] of matchups.entries()) {
    printer.add(`${index > 0 ? ',' : ''}\n  {`);
    for (const [key, value] of Object.entries({ ...labelOf(matchup), seed: matchup.seed, fight }))
      printer.add(`\n    "${key}": ${toJson(value)},`);
    let prefix = '\n    "lines": [';
    const addLine = (line: string): void => {
      printer.add(`${prefix}\n      ${toJson(line)}`);
      prefix = ',';
    };
    const { rounds } = streamReplay(matchup.trained, matchup.seed, fight, addLine, { why });
    printer.add(`\n    ],\n    "rounds": ${rounds}\n  }`);
  }
  printer.add('\n]\n');
  printer.flush();
}

function readPlayLevels(text: string): PlayLevel[] {
  const levels = (text.match(/[^\s,]+/g) ?? []).map((word) => readChoice(word, PLAY_LEVELS));
  if (levels.length !== 2) throw new FieldError('give one for the party and one for its foes, as in expert,sensible');
  return levels;
}

export async function handle(session: Session, args: ArgsOf<typeof replay>): Promise<void> {
  const fight = readFlag('fight', args.fight, (text) => readInteger(text, 1, MAX_FIGHT_NUMBER));
  const levels = args.play === undefined ? [] : readFlag('play', args.play, readPlayLevels);
  const selected = session.loadOne().focusedMatchups;
  const matchups = await session.simulate((simulator) =>
    simulator.map(selected, async (matchup) => {
      const encounter = levels.reduce((current, level, side) => withPlayLevel(current, side, level), matchup.encounter);
      return { ...matchup, encounter, trained: await simulator.trained(encounter) };
    }),
  );
  const why = args.why ?? false;
  if (args.json) interruptibly(() => printJson(matchups, fight, why));
  else if (!args.quiet) interruptibly(() => printText(session, matchups, fight, why));
}

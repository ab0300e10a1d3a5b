import { type EncounterRequest, proposeEncounters, resolveRequired } from '../../analysis/encounters/encounters.js';
import { GRADES } from '../../analysis/metrics/grades.js';
import { encountersReport } from '../../report/encounters/encounters.js';
import { encountersJson } from '../../report/encounters/json.js';
import { readChoice, readInteger } from '../../schema/fields.js';
import { sumOf } from '../../stats/lists.js';
import type { ParsedArgs } from '../args/flags.js';
import { readFlag } from '../args/read-flags.js';
import type { flags } from '../commands/encounters.js';
import { ExitCode } from '../exit.js';
import { loadPartyAndBestiary } from '../input/party-and-bestiary.js';
import type { Session } from '../session.js';

/** This many fights give each rate to two percentage points, which is enough to grade a fight. */
const DEFAULT_RUNS = 2500;
const DEFAULT_MAX_FOES = 20;
const MAX_FOES_LIMIT = 100;
/** For the progress bar: roughly how many fights rate one creature, and how many line-ups are confirmed. */
const FIGHTS_PER_CREATURE = 150;
const CONFIRMED_LINE_UPS = 7;

export async function handle(session: Session, args: ParsedArgs<typeof flags>): Promise<void> {
  const request: EncounterRequest = {
    grade: readFlag('grade', args.grade ?? 'even', (text) => readChoice(text, GRADES)),
    required: args.with ?? [],
    maxFoes: readFlag('max-foes', args['max-foes'] ?? String(DEFAULT_MAX_FOES), (text) =>
      readInteger(text, 1, MAX_FOES_LIMIT),
    ),
    maxRuns: session.maxRuns(DEFAULT_RUNS),
  };
  const inputs = loadPartyAndBestiary(session, args.party);
  const { arenas, host } = inputs;
  const publish = session.publisherFor([host], inputs);
  for (const arena of arenas) resolveRequired(arena, request);
  const runs = Math.min(request.maxRuns, host.bestiary().parsed.document.runs);
  const fights = sumOf(arenas, ({ creatures }) => creatures.length * FIGHTS_PER_CREATURE + CONFIRMED_LINE_UPS * runs);
  const proposals = await session.mapWithProgress(fights, arenas, (arena) =>
    proposeEncounters(session.pool, arena, request),
  );
  await publish(encountersReport(inputs.first.name, request, proposals), encountersJson(request, proposals));
  if (proposals.some(({ found }) => found.length === 0)) process.exitCode = ExitCode.GoalNotMet;
}

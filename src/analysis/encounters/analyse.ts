import { readFlag } from '../../scenario/read-flag.js';
import { readChoice, readInteger } from '../../schema/fields.js';
import type { Simulator } from '../../simulate/simulator.js';
import { mapInTurn, sumOf } from '../../stats/lists.js';
import { type PartyAndFoes, runsPerMatchup } from '../arena/party-and-foes.js';
import { GRADES } from '../metrics/grades.js';
import { type EncounterRequest, proposeEncounters, resolveRequired } from './encounters.js';
import { encountersResults } from './result.js';

/** This many fights give each rate to two percentage points, which is enough to grade a fight. */
const DEFAULT_RUNS = 2500;
const DEFAULT_MAX_FOES = 20;
const MAX_FOES_LIMIT = 100;
/** For progress reports: roughly how many fights rate one creature, and how many line-ups are confirmed. */
const FIGHTS_PER_CREATURE = 150;
const CONFIRMED_LINE_UPS = 7;

interface EncountersOptions {
  grade?: string;
  with?: readonly string[];
  maxFoes?: string | number;
}

/** Proposes line-ups of one grade for each party. */
export async function analyseEncounters(simulator: Simulator, inputs: PartyAndFoes, options: EncountersOptions) {
  const { arenas, host } = inputs;
  const { grade = 'even', with: required = [], maxFoes = DEFAULT_MAX_FOES } = options;
  const request: EncounterRequest = {
    grade: readFlag('grade', grade, (text) => readChoice(text, GRADES)),
    required,
    maxFoes: readFlag('max-foes', String(maxFoes), (text) => readInteger(text, 1, MAX_FOES_LIMIT)),
    maxRuns: host.maxRuns(DEFAULT_RUNS),
  };
  // A name that any system lacks is refused before the first fight.
  for (const arena of arenas) resolveRequired(arena, request);
  const runs = runsPerMatchup(inputs, DEFAULT_RUNS);
  simulator.expectFights(
    sumOf(arenas, ({ creatures }) => creatures.length * FIGHTS_PER_CREATURE + CONFIRMED_LINE_UPS * runs),
  );
  const proposals = await mapInTurn(arenas, (arena) => proposeEncounters(simulator, arena, request));
  return { result: encountersResults(request.grade, proposals), request, proposals };
}

/**
 * `npm run fit [-- STEPS]` fits the sensible player's weights on the arena's training set, and rewrites `fitted.ts`. It
 * starts from the present weights, which also play the sensible opponents. Judge the result with the arena's test set.
 */
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { DelayFeature, delayWeightOf, Factor, Feature, firstWeightOf, Situation } from '../dist/ai/weights/features.js';
import { FITTED_WEIGHTS } from '../dist/ai/weights/fitted.js';
import { climb } from '../dist/simulate/training/evolution-strategy.js';
import { Arena } from '../test/bench/arena/arena.js';

const ENCOUNTERS = 480;
/** Half of the opponents are sensible, as most are in use. */
const OPPONENTS = ['charger', 'sensible', 'walker', 'sensible', 'skirmisher', 'sensible'];
/** Most sides get something that is seldom worth using, so that the fit learns when to leave it alone. */
const EXTRAS = [undefined, 'buff', 'ability', 'weapon', 'buff', undefined, 'ability'];
const MATCHES_PER_JOB = 40;
const NUDGE = 0.14;
const FILE = new URL('../src/ai/weights/fitted.ts', import.meta.url);

/**
 * A greedy player favours whatever it overrates, so these rough estimates are discounted. The mean win rate hardly depends on
 * them, but the worst cases do.
 */
const ROUGH_FACTORS = [Factor.Protection, Factor.Boost, Factor.Hindrance, Factor.LostTurn, Factor.Tempo];
const ROUGH_FACTOR_ANCHOR = 0.7;

/** Unless the fights show otherwise, any other factor is 1, and a feature weighs the same in every situation. */
const anchor = FITTED_WEIGHTS.map((weight, index) => {
  if (index < Factor.Count) return ROUGH_FACTORS.includes(index) ? ROUGH_FACTOR_ANCHOR : 1;
  const isBySituation =
    index < firstWeightOf(Feature.Count) && (index - Factor.Count) % Situation.Count !== Situation.Always;
  return isBySituation ? 0 : weight;
});

const arena = new Arena(fileURLToPath(new URL('..', import.meta.url)));
const close = await arena.matches('training', ENCOUNTERS, OPPONENTS);
const matches = close.map((match, index) => ({ ...match, extra: EXTRAS[index % EXTRAS.length] }));
const schedule = { steps: Number(process.argv[2] ?? 500), stepSize: 0.01, decay: 0.15, anchor };
const fitted = await climb(FITTED_WEIGHTS, schedule, async (weights, step) => {
  const jobs = Array.from({ length: ENCOUNTERS / MATCHES_PER_JOB }, (_, job) => ({
    job: 'gradient',
    matches: matches.slice(job * MATCHES_PER_JOB, (job + 1) * MATCHES_PER_JOB),
    request: { weights, nudge: NUDGE, pairs: 1, offset: step * ENCOUNTERS + job * MATCHES_PER_JOB },
  }));
  return (await arena.run(jobs)).flat();
});
await arena.close();

const rounded = fitted.map((weight) => Math.round(100 * weight) / 100);
const rowOf = (feature) => `[${rounded.slice(firstWeightOf(feature), firstWeightOf(feature + 1)).join(', ')}]`;
const text = readFileSync(FILE, 'utf8')
  .replace(/(?<=\[Factor\.(\w+)\]: ).*(?=,)/g, (_, name) => rounded[Factor[name]])
  .replace(/(?<=\[DelayFeature\.(\w+)\]: ).*(?=,)/g, (_, name) => rounded[delayWeightOf(DelayFeature[name])])
  .replace(/(?<=\[Feature\.(\w+)\]: ).*(?=,)/g, (_, name) => rowOf(Feature[name]));
writeFileSync(FILE, text);

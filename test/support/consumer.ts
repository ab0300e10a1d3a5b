import { spawnSync } from 'node:child_process';
import { ROOT } from './command.js';

/** A user's program. Its first half uses only the API of the first release. */
const PROGRAM = `
import { check, compare, encounters, InputError, loadScenario, parseScenario, rank, simulate, sweep, tune } from 'fairfight';
import type { CheckResult, Comparison, Figure, LoadOptions, Matchup, Result, Scenario } from 'fairfight';
import type { EncountersResult, MetricName, Problem, Progress, RankResult, SweepResult, TuneResult } from 'fairfight';

declare const text: string;
declare const maybeText: string | undefined;
const options: LoadOptions = { system: text, variant: 'base', set: { distance: 3 }, runs: 5, seed: 1 };
const scenario: Scenario = loadScenario(new URL('file:///a.yaml'), options);
const [{ metrics }]: Result[] = await simulate(scenario);
const figures: Figure[] = [metrics['party.win_rate'], metrics['fight.rounds_p95'], metrics['party.cleric.death_rate']];
figures.push(metrics[text], metrics[\`party.\${text}\`], metrics[\`\${text}.win_rate\`], ...Object.values(metrics));
for (const [name, { value }] of Object.entries(metrics)) name + value.toFixed();
for (const name in metrics) figures.push(metrics[name]);
const plain: Record<string, Figure> = metrics;
const [{ before, differences }]: Comparison[] = await compare([scenario], { metric: text });
const matchup: Matchup = before;
const isReal: boolean = differences['party.attacks_to_fell'].beyondNoise && differences[text].beyondNoise;
for (const metric of ['party.wipe_rate', 'wipe_rate'] as const) await compare(scenario, { metric });
await compare(scenario, { metric: maybeText });
const checked: CheckResult = await check(scenario, { strict: true });

const run = { workers: 1, signal: new AbortController().signal, onProgress: ({ done, total }: Progress) => done / total };
const ranked: RankResult[] = await rank([parseScenario(text), 'a.csv'], { party: scenario, metric: 'wipe_rate', ...run });
const proposed: EncountersResult[] = await encounters('a.csv', { grade: 'tense', with: ['ogre'], maxFoes: 4, ...run });
const swept: SweepResult[] = await sweep(scenario, { vary: { distance: [0, 10] }, ...run });
const tuned: TuneResult[] = await tune('a.yaml', { vary: { distance: '0..10' }, target: 0.7, runs: 100 });
const problems: readonly Problem[] = new InputError(text).problems;

// @ts-expect-error
metrics['party.win_rat'].value;
// @ts-expect-error
differences['party.win_rat'].value;
// @ts-expect-error
const misspelt: MetricName = 'party.win_rat';
// @ts-expect-error
await compare(scenario, { metric: 'party.win_rat' });
// @ts-expect-error
await rank('a.csv', { metric: 'party.win_rat' });
// @ts-expect-error
await encounters('a.csv', { grade: 'lethal' });
`;

/** Type-checks the program strictly in a workspace that has fairfight installed, and returns the compiler's verdict. */
export function typeCheckConsumer(project) {
  const compilerOptions = { strict: true, noEmit: true, target: 'es2023', module: 'nodenext', types: [] };
  project.write('consumer.mts', PROGRAM);
  project.write('tsconfig.json', JSON.stringify({ compilerOptions, files: ['consumer.mts'] }));
  const tsc = `${ROOT}node_modules/typescript/bin/tsc`;
  const { status, stdout, stderr } = spawnSync(process.execPath, [tsc], { cwd: project.folder, encoding: 'utf8' });
  return { status, output: stdout + stderr };
}

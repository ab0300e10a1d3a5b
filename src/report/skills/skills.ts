/** The report of `skills` for one character: what each rank is worth and, with `--best`, the best builds. */

import type { SkillStudy } from '../../analysis/skills/analyse.js';
import type { SkillSubject } from '../../analysis/skills/subject.js';
import { DOMINANCE_FACTOR, type TraitValue, type Valuation } from '../../analysis/skills/trait-values.js';
import { plural } from '../../engine/narrator.js';
import { headcount } from '../../scenario/encounter.js';
import { isFraction } from '../../scenario/metrics.js';
import type { Matchup } from '../../scenario/scenario.js';
import { capitalise } from '../../schema/spelling.js';
import type { Estimate } from '../../stats/intervals.js';
import {
  type Content,
  createReport,
  fighters,
  files,
  keyFigures,
  pageOnly,
  pageSection,
  section,
  table,
  terms,
  verdict,
} from '../model/build.js';
import type { Chart, KeyFigure, Report } from '../model/report.js';
import { methodFooter, sampleNote, timeoutWarning, variantTerms } from '../sections/assumptions.js';
import { distinctFighters, MAX_KEY_FIGURES, resultParts, whoFought } from '../sections/results.js';
import {
  formatChange,
  formatFigure,
  formatList,
  formatMean,
  listSentence,
  present,
  sentences,
  systemTitle,
} from '../text/format.js';
import { differenceTerms, metricTerms } from '../text/glossary.js';
import { metricLabel, metricTitle } from '../text/metrics.js';
import { type MatchupNamer, matchupNamer, matchupsOf } from '../text/names.js';
import { bestHeadline, bestSection } from './builds.js';
import { buildsChart, overallChart, ranksChart } from './charts.js';
import {
  describeCharacter,
  describeRank,
  directionNote,
  formatGain,
  gainUnit,
  joinBySystem,
  VERDICT_LABELS,
  withSystemOnly,
} from './format.js';
import { skillsTables } from './tables.js';

/** A rate this close to 0 or 1 leaves little room for any rank to show an effect. */
const SATURATION_MARGIN = 0.03;

export function skillsReport(studies: readonly SkillStudy[], absentFrom: readonly Matchup[]): Report {
  const matchups = studies.flatMap(({ subject }) => matchupsOf(subject.roles));
  const nameOf = matchupNamer([...matchups, ...absentFrom]);
  const { name, metric } = studies[0].subject;
  const scenarios = [...new Set(matchups.map(({ scenario }) => scenario))];
  const title = `${scenarios.length > 1 ? plural(scenarios.length, 'scenario') : scenarios[0]}: the skills of ${name}`;
  const headline = joinBySystem(studies.map((study) => ({ system: study.subject.system, text: describeStudy(study) })));
  const warnings = studies.flatMap((study) => studyWarnings(study, nameOf));
  if (absentFrom.length > 0) warnings.unshift(`Left out, for having no ${name}: ${absentFrom.map(nameOf).join('; ')}.`);
  const charts = studies.map((study) => ({
    builds: study.best && buildsChart(study.subject, study.best),
    overall: overallChart(study),
    ranks: ranksChart(study),
  }));
  const results = studies.map((study, index) => {
    const { subject, best } = study;
    return {
      matchup: withSystemOnly(subject.roles[0].matchup),
      lead: () => [verdict(describeStudy(study)), differenceTerms(subject.metric)],
      content: [
        best && bestSection(subject, best),
        valueSection(study, best && charts[index].overall),
        pageOnly(() => [rankSection(study, charts[index].ranks), subject.roles.length > 1 && matchupSection(study)]),
        whoFought(() => fighters(distinctFighters(matchupsOf(subject.roles)))),
      ],
    };
  });
  return createReport({ title, headline, warnings }, [
    keyFigures(...studies.flatMap((study) => studyFigures(study, studies.length))),
    // Each system prices ranks in its own unit, so their charts cannot share a scale.
    charts.map(({ builds, overall }) => builds ?? overall),
    differenceTerms(metric),
    resultParts(results),
    files(...skillsTables(studies), ...charts.flatMap(({ builds, overall, ranks }) => present(builds, overall, ranks))),
  ]);
}

const nextRank = ({ trait, byRank }: TraitValue) => byRank.find(({ rank }) => rank === trait.rank + 1);
const namesWhere = ({ traits }: Valuation, predicate: (value: TraitValue) => boolean): string[] =>
  traits.filter(predicate).map(({ trait }) => trait.name);
/** Leaves out the traits that were played only at their written rank. */
const measuredTraits = ({ traits }: Valuation): TraitValue[] => traits.filter(({ byRank }) => byRank.length > 1);

const usefulTraits = ({ traits }: Valuation) =>
  traits.flatMap(({ trait, verdict, overall }) =>
    overall && verdict === 'matters' ? [{ name: trait.name, worth: overall }] : [],
  );

const intervalsOverlap = (a: Estimate, b: Estimate): boolean => a.low <= b.high && b.low <= a.high;
const tieNote = (tied: readonly string[]): string => listSentence('Too close to tell from it', tied);

function describeStudy({ subject, valuation, best }: SkillStudy): string {
  if (best) return bestHeadline(subject, best);
  const { name, metric, rules } = subject;
  const [first, ...others] = usefulTraits(valuation);
  if (first === undefined) return `Nothing that ${name} could buy is shown to matter here.`;
  const tied = others.filter((other) => intervalsOverlap(other.worth, first.worth)).map((other) => other.name);
  const effect = `each ${rules.unit} moves the ${metricLabel(metric)} by ${formatChange(metric.metric, first.worth)}`;
  const answer = `For its price, ${first.name} is worth most to ${name}: over all its ranks, ${effect}.`;
  return sentences(answer, tieNote(tied));
}

/** The first screen's figures are shared out among `studyCount` studies, one for each system. */
function studyFigures({ subject, valuation, best }: SkillStudy, studyCount: number): KeyFigure[] {
  const { metric, rules, system } = subject;
  const suffix = studyCount > 1 ? `, ${systemTitle(system)}` : '';
  const note = metricTitle(metric);
  const result = (label: string, figure: Estimate): KeyFigure => ({
    label: label + suffix,
    text: formatFigure(metric.metric, figure),
    note,
  });
  if (best)
    return [
      result('The best build', best.builds[0].result),
      result(best.isWrittenLegal ? 'As written' : 'As written, which is no legal build', best.asWritten),
    ];
  const gains = usefulTraits(valuation)
    .slice(0, Math.max(1, Math.floor(MAX_KEY_FIGURES / studyCount) - 1))
    .map(({ name, worth }) => ({
      label: capitalise(name) + suffix,
      text: formatChange(metric.metric, worth),
      note: `${note}, per ${rules.unit}`,
    }));
  return [...gains, result('As written', valuation.asWritten)];
}

function describeNextPurchase(subject: SkillSubject, { traits }: Valuation): string {
  const purchases = traits.flatMap((entry) => {
    const worth = nextRank(entry)?.worth;
    const benefit = subject.direction * (worth?.value ?? 0);
    return worth && benefit > 0 ? [{ trait: entry.trait, worth, benefit }] : [];
  });
  const best = purchases.sort((a, b) => b.benefit - a.benefit).find(({ worth }) => worth.beyondNoise);
  if (best === undefined) return `No next rank would help ${subject.name} by more than the noise.`;
  const name = ({ trait }: typeof best): string =>
    trait.kind === 'hp' ? trait.name : describeRank(trait, trait.rank + 1);
  const isRival = ({ benefit, worth }: typeof best) => benefit > best.benefit || intervalsOverlap(worth, best.worth);
  const tied = purchases.filter((purchase) => purchase !== best && isRival(purchase)).map(name);
  const { metric, rules } = subject;
  const effect = `it moves the ${metricLabel(metric)} by ${formatChange(metric.metric, best.worth)}`;
  const answer = `The best next buy for ${subject.name} is ${name(best)}. Per ${rules.unit}, ${effect}.`;
  return sentences(answer, tieNote(tied));
}

/** Gives the rolls per run at the current rank or, if there are none, at the highest rank that has any. */
function describeRolls({ trait, byRank }: TraitValue): string {
  const rolled = byRank.flatMap(({ rank, rolls }) => (rolls?.value ? { rank, text: formatMean(rolls) } : []));
  const shown = rolled.find(({ rank }) => rank === trait.rank) ?? rolled.at(-1);
  if (shown === undefined) return '–';
  return shown.rank === trait.rank ? shown.text : `at rank ${shown.rank}: ${shown.text}`;
}

/** `chart` is given only if the best builds have taken its place on the first screen. */
function valueSection({ subject, valuation, best }: SkillStudy, chart: Chart | undefined): Content {
  const { name, roles, metric, rules } = subject;
  const isUniform = valuation.traits.every(({ runs }) => runs === valuation.runs);
  const runs = isUniform
    ? valuation.runs
    : `Each was played until its verdict was settled, up to ${plural(valuation.runs, 'run')}`;
  const matchups = matchupsOf(roles);
  const rows = measuredTraits(valuation).map((entry) => [
    entry.trait.name,
    `${VERDICT_LABELS[entry.verdict]}${entry.isBorderline ? ', on the line' : ''}`,
    String(entry.trait.rank),
    formatGain(subject, nextRank(entry)?.worth),
    formatGain(subject, entry.overall),
    describeRolls(entry),
  ]);
  const averageNote = roles.length > 1 ? `, on average over ${roles.length} matchups` : '';
  const asWritten = formatFigure(metric.metric, valuation.asWritten) + averageNote;
  const neverRolled = namesWhere(valuation, ({ verdict }) => verdict === 'never rolled');
  const measuredAlone = namesWhere(valuation, ({ excludesRivalSkills }) => excludesRivalSkills);
  const copies = Math.max(...roles.map(({ members }) => headcount(members)));
  const ignoresScore =
    metric.metric !== 'score_mean' &&
    valuation.traits.some(({ isIneffective }) => isIneffective) &&
    matchups.every(({ encounter }) => encounter.kind === 'adventure');
  const content = [
    describeNextPurchase(subject, valuation),
    `As written (${roles[0].character.description}), the ${metricLabel(metric)} is ${asWritten}.`,
    sentences(`${gainUnit(subject)}:`, directionNote(subject)),
    table(['', '', 'Has', 'Its next rank', 'All its ranks', 'Rolls in a run'], rows, 2),
    listSentence('Never rolled here, which is not to say weak', neverRolled),
    listSentence(
      'The runs were too few to judge these, so raise --runs',
      namesWhere(valuation, ({ verdict }) => verdict === 'within noise'),
    ),
    balanceNotes(subject, valuation),
    measuredAlone.length > 0 &&
      `For ${formatList(measuredAlone)}, "All its ranks" is measured with no ranks in any other weapon skill.`,
    copies > 1 && `All ${copies} of ${name} change together, and a price is what each of them pays.`,
    ignoresScore && 'A skill that only earns score is weak by this measure: weigh it with --metric score_mean.',
    rules.notes,
    methodFooter(matchups, `${sampleNote(runs, matchups)} "Noise" allows for the number of differences measured.`),
    chart,
    differenceTerms(metric),
    terms('noise'),
  ];
  return section(`${describeCharacter(subject)}: what a rank is worth`, content, { isOpen: !best });
}

/** Points out faults in the skill list: a dominant skill, and trees with too few skills that matter. */
function balanceNotes({ rules, name }: SkillSubject, { dominant, trees }: Valuation): Content {
  const shortTrees = trees
    .filter((tree) => tree.mattering.length < rules.skillsPerTree)
    .map(({ name: tree, mattering, skills, undecided }) => {
      const undecidedNote = undecided > 0 ? ` (and ${undecided} within noise)` : '';
      return `${tree} has ${mattering.length} of ${skills}${undecidedNote}`;
    });
  return [
    dominant?.runnerUp &&
      `${dominant.name} dwarfs the rest: for its price it is worth over ${DOMINANCE_FACTOR} times the next best, ${dominant.runnerUp}.`,
    dominant && !dominant.runnerUp && `${dominant.name} dwarfs the rest: it is the only skill that ${name} rolls.`,
    shortTrees.length > 0 &&
      `Trees with fewer than ${rules.skillsPerTree} skills that matter here: ${formatList(shortTrees)}.`,
  ];
}

function formatRolls(rolls: Estimate | undefined): string {
  if (rolls === undefined) return '–';
  return rolls.value === 0 ? 'none seen' : formatMean(rolls);
}

function rankSection({ subject, valuation }: SkillStudy, chart: Chart): Content {
  const { metric, rules, system } = subject;
  const rows = measuredTraits(valuation).flatMap(({ trait, byRank }) =>
    byRank.map(({ rank, price, result, worth, rolls }, index) => [
      index === 0 ? trait.name : '',
      `${rank === trait.rank ? 'as written: ' : ''}${rank}`,
      String(price ?? '–'),
      formatFigure(metric.metric, result),
      formatGain(subject, worth),
      formatRolls(rolls),
    ]),
  );
  return pageSection(`Rank by rank: ${systemTitle(system)}`, [
    chart,
    `The result is the ${metricLabel(metric)}, with everything else as written.`,
    table(['', 'Rank', 'Price', 'Result', `Worth per ${rules.unit}`, 'Rolls in a run'], rows),
    metricTerms(metric),
    terms('noise'),
  ]);
}

function matchupSection({ subject: { metric, system, roles }, valuation }: SkillStudy): Content {
  const matchups = matchupsOf(roles);
  const nameOf = matchupNamer(matchups);
  const rows = valuation.byMatchup.map((result, index) => [
    nameOf(matchups[index]),
    formatList(usefulTraits(result).map(({ name }) => name)) || 'nothing',
    formatFigure(metric.metric, result.asWritten),
  ]);
  const head = ['', 'What matters, best value first', 'As written'];
  const content = [table(head, rows, 2), metricTerms(metric), variantTerms(matchups)];
  return pageSection(`Matchup by matchup: ${systemTitle(system)}`, content);
}

function studyWarnings({ subject, valuation }: SkillStudy, nameOf: MatchupNamer): string[] {
  const { metric, roles, system } = subject;
  const { value } = valuation.asWritten;
  const isSaturated = isFraction(metric.metric) && Math.min(value, 1 - value) < SATURATION_MARGIN;
  const state = `${metricLabel(metric)} at ${formatFigure(metric.metric, valuation.asWritten)}`;
  return present(
    ...roles.flatMap(({ matchup }, index) => timeoutWarning(nameOf(matchup), valuation.timeoutRates[index], matchup)),
    isSaturated &&
      `${systemTitle(system)}: with ${state}, a good skill may look weak. Try a closer fight, or another --metric.`,
  );
}

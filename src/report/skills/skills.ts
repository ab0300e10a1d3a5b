import type { SkillSubject } from '../../analysis/skills/subject.js';
import { DOMINANCE_FACTOR, type TraitValue, type Valuation } from '../../analysis/skills/trait-values.js';
import { plural } from '../../engine/narrator.js';
import { headcount } from '../../scenario/encounter.js';
import { isFraction } from '../../scenario/metrics.js';
import type { Matchup } from '../../scenario/scenario.js';
import type { Estimate } from '../../stats/intervals.js';
import type { KeyFigure, Report, ReportBlock } from '../model/report.js';
import { assumptionBlocks, sampleNote, timeoutWarning } from '../sections/assumptions.js';
import {
  distinctFighters,
  expandFirst,
  MAX_KEY_FIGURES,
  type PageContent,
  resultSections,
} from '../sections/page-sections.js';
import {
  capitalise,
  formatChange,
  formatFigure,
  formatList,
  formatMean,
  type MatchupNamer,
  matchupNamer,
  metricLabel,
  systemTitle,
} from '../text/format.js';
import { bestBlocks, bestHeadline } from './builds.js';
import { buildsChart, overallChart, ranksChart, skillsCharts } from './charts.js';
import {
  describeBuild,
  describeRank,
  directionNote,
  formatGain,
  gainUnit,
  joinBySystem,
  type SkillStudy,
  withSystemOnly,
} from './format.js';
import { skillsJson, skillsTables } from './tables.js';

/** A rate this close to 0 or 1 leaves little room for any rank to show an effect. */
const SATURATION_MARGIN = 0.03;

export function skillsReport(studies: readonly SkillStudy[], absentFrom: readonly Matchup[]): Report {
  const matchups = studies.flatMap(({ subject }) => subject.roles.map(({ matchup }) => matchup));
  const nameOf = matchupNamer([...matchups, ...absentFrom]);
  const [{ subject }] = studies;
  const scenarios = [...new Set(matchups.map(({ scenario }) => scenario))];
  const scope = scenarios.length > 1 ? plural(scenarios.length, 'scenario') : scenarios[0];
  return {
    title: `${scope}: the skills of ${subject.name}`,
    answer: [
      {
        headline: joinBySystem(
          studies.map((study) => ({ system: study.subject.system, text: terminalHeadline(study) })),
        ),
      },
      ...studies.flatMap((study) => (study.best ? bestBlocks(study.subject, study.best) : [])),
      ...studies.flatMap(valueBlocks),
    ],
    ...skillsPage(studies),
    warnings: [
      ...(absentFrom.length > 0
        ? [`Left out, for having no ${subject.name}: ${absentFrom.map(nameOf).join('; ')}.`]
        : []),
      ...studies.flatMap((study) => studyWarnings(study, nameOf)),
    ],
    tables: skillsTables(studies),
    charts: skillsCharts(studies),
    json: studies.map(skillsJson),
  };
}

const nextRank = ({ trait, byRank }: TraitValue) => byRank.find(({ rank }) => rank === trait.rank + 1);

const usefulTraits = ({ traits }: Valuation) =>
  traits.flatMap(({ trait, verdict, overall }) =>
    overall && verdict === 'matters' ? [{ name: trait.name, worth: overall }] : [],
  );

/** The page's headline has no figures, because the key figures follow it. */
function pageHeadline({ subject: { name, builds }, valuation, best }: SkillStudy): string {
  if (best)
    return `The best build ${best.isExhaustive ? '' : 'found '}for ${name} with ${builds.allowance.words(best.allowance)} has ${describeBuild(best, best.builds[0])}.`;
  const [first, ...others] = usefulTraits(valuation);
  if (first === undefined) return `Nothing that ${name} could buy is shown to matter here.`;
  const tied = others.filter((other) => intervalsOverlap(other.worth, first.worth)).map((other) => other.name);
  return `For its price, ${first.name} is worth most to ${name}.${tieNote(tied)}`;
}

function keyFigures({ subject: { metric, builds }, valuation, best }: SkillStudy, max: number): KeyFigure[] {
  const note = capitalise(metricLabel(metric));
  const resultFigure = (label: string, estimate: Estimate): KeyFigure => ({
    label,
    text: formatFigure(metric.metric, estimate),
    note,
  });
  return best
    ? [
        resultFigure('The best build', best.builds[0].result),
        resultFigure(best.isWrittenLegal ? 'As written' : 'As written, which is no legal build', best.asWritten),
      ]
    : [
        ...usefulTraits(valuation)
          .slice(0, max - 1)
          .map(({ name, worth: estimate }) => ({
            label: capitalise(name),
            text: formatChange(metric.metric, estimate),
            note: `${note}, per ${builds.unit}`,
          })),
        resultFigure('As written', valuation.asWritten),
      ];
}

function skillsPage(studies: readonly SkillStudy[]): PageContent {
  const figures = studies.flatMap((study) =>
    keyFigures(study, Math.max(2, Math.floor(MAX_KEY_FIGURES / studies.length))).map((keyFigure) =>
      studies.length > 1
        ? { ...keyFigure, label: `${keyFigure.label}, ${systemTitle(study.subject.system)}` }
        : keyFigure,
    ),
  );
  return {
    lead: [
      ...studies.map((study) => ({
        headline: `${studies.length > 1 ? `${systemTitle(study.subject.system)}: ` : ''}${pageHeadline(study)}`,
      })),
      { figures },
      // Each system prices ranks in its own unit, so their charts cannot share a scale.
      ...studies.map((study) => ({ chart: study.best ? buildsChart(study.subject, study.best) : overallChart(study) })),
    ],
    details: resultSections(
      studies.map((study) => {
        const { subject, best } = study;
        const matchups = subject.roles.map(({ matchup }) => matchup);
        const [heading, ...ranks] = rankByRankBlocks(study);
        return {
          matchup: withSystemOnly(matchups[0]),
          lead: [{ headline: pageHeadline(study) }],
          sections: [
            ...expandFirst([
              ...(best ? bestBlocks(subject, best) : []),
              ...valueBlocks(study),
              ...(best ? [{ chart: overallChart(study) }] : []),
            ]),
            heading,
            { chart: ranksChart(study) },
            ...ranks,
          ],
          roster: [{ fighters: distinctFighters(matchups) }],
        };
      }),
    ),
  };
}

function terminalHeadline({ subject, valuation, best }: SkillStudy): string {
  if (best) return bestHeadline(subject, best);
  const { name, metric, builds } = subject;
  const [first, ...others] = usefulTraits(valuation);
  if (first === undefined) return `Nothing that ${name} could buy is shown to matter here.`;
  const tied = others.filter((other) => intervalsOverlap(other.worth, first.worth)).map((other) => other.name);
  const effect = `each ${builds.unit} moves the ${metricLabel(metric)} by ${formatChange(metric.metric, first.worth)}`;
  return `For its price, ${first.name} is worth most to ${name}: over all its ranks, ${effect}.${tieNote(tied)}`;
}

const intervalsOverlap = (a: Estimate, b: Estimate): boolean => a.low <= b.high && b.low <= a.high;
const tieNote = (tied: readonly string[]): string =>
  tied.length > 0 ? ` Too close to tell from it: ${formatList(tied)}.` : '';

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
  const tied = purchases
    .filter(
      (purchase) =>
        purchase !== best && (purchase.benefit > best.benefit || intervalsOverlap(purchase.worth, best.worth)),
    )
    .map(name);
  const { metric, builds } = subject;
  const effect = `it moves the ${metricLabel(metric)} by ${formatChange(metric.metric, best.worth)}`;
  return `The best next buy for ${subject.name} is ${name(best)}. Per ${builds.unit}, ${effect}.${tieNote(tied)}`;
}

/** Gives the rolls per run at the current rank or, if there are none, at the highest rank that has any. */
function describeRolls({ trait, byRank }: TraitValue): string {
  const rolled = [byRank.find(({ rank }) => rank === trait.rank), ...byRank.toReversed()].find(
    (candidate) => candidate?.rolls?.value,
  );
  return rolled?.rolls
    ? `${rolled.rank === trait.rank ? '' : `at rank ${rolled.rank}: `}${formatMean(rolled.rolls)}`
    : '–';
}

function valueBlocks({ subject, valuation }: SkillStudy): ReportBlock[] {
  const { name, system, roles, metric, builds, runs } = subject;
  const neverRolled = valuation.traits
    .filter(({ verdict }) => verdict === 'never rolled')
    .map(({ trait }) => trait.name);
  const copies = Math.max(...roles.map(({ members }) => headcount(members)));
  const asWrittenText = formatFigure(metric.metric, valuation.asWritten);
  const matchups = roles.map(({ matchup }) => matchup);
  const averageNote = roles.length > 1 ? `, on average over ${roles.length} matchups` : '';
  const rows = valuation.traits
    .filter(({ byRank }) => byRank.length > 1)
    .map((entry) => [
      entry.trait.name,
      `${entry.verdict}${entry.isBorderline ? ', on the line' : ''}`,
      String(entry.trait.rank),
      formatGain(subject, nextRank(entry)?.worth),
      formatGain(subject, entry.overall),
      describeRolls(entry),
    ]);
  const ignoresScore =
    metric.metric !== 'score_mean' &&
    valuation.traits.some(({ isIneffective }) => isIneffective) &&
    roles.every(({ matchup }) => matchup.encounter.kind === 'adventure');
  const measuredAlone = valuation.traits
    .filter(({ excludesRivalSkills }) => excludesRivalSkills)
    .map(({ trait }) => trait.name);
  const notes = [
    ...(measuredAlone.length > 0
      ? [`For ${formatList(measuredAlone)}, "All its ranks" is measured with no ranks in any other weapon skill.`]
      : []),
    ...(copies > 1 ? [`All ${copies} of ${name} change together, and a price is what each of them pays.`] : []),
    ...(ignoresScore
      ? ['A skill that only earns score is weak by this measure: weigh it with --metric score_mean.']
      : []),
    ...builds.notes,
  ];
  return [
    { heading: `${name} under ${systemTitle(system)}: what a rank is worth` },
    { text: describeNextPurchase(subject, valuation) },
    {
      text: `As written (${roles[0].character.description}), the ${metricLabel(metric)} is ${asWrittenText}${averageNote}.`,
    },
    { text: `${gainUnit(subject)}:${directionNote(subject)}` },
    { head: ['', '', 'Has', 'Its next rank', 'All its ranks', 'Rolls in a run'], rows, labels: 2 },
    ...[
      ...(neverRolled.length > 0 ? [`Never rolled here, which is not to say weak: ${formatList(neverRolled)}.`] : []),
      ...balanceNotes(subject, valuation),
      ...notes,
    ].map((text) => ({ text })),
    ...assumptionBlocks(matchups),
    { text: `${sampleNote(runs, matchups)} "Noise" allows for the number of differences measured.` },
  ];
}

function balanceNotes({ builds, name }: SkillSubject, { dominant, trees }: Valuation): string[] {
  const shortTrees = trees
    .filter((tree) => tree.mattering.length < builds.skillsPerTree)
    .map(({ name: tree, mattering, skills, undecided }) => {
      const undecidedNote = undecided > 0 ? ` (and ${undecided} within noise)` : '';
      return `${tree} has ${mattering.length} of ${skills}${undecidedNote}`;
    });
  return [
    dominant?.runnerUp &&
      `${dominant.name} dwarfs the rest: for its price it is worth over ${DOMINANCE_FACTOR} times the next best, ${dominant.runnerUp}.`,
    dominant && !dominant.runnerUp && `${dominant.name} dwarfs the rest: it is the only skill that ${name} rolls.`,
    shortTrees.length > 0 &&
      `Trees with fewer than ${builds.skillsPerTree} skills that matter here: ${formatList(shortTrees)}.`,
  ].filter((line) => typeof line === 'string');
}

function rankByRankBlocks({ subject, valuation }: SkillStudy): ReportBlock[] {
  const { metric, builds, system, roles } = subject;
  const rows = valuation.traits
    .filter(({ byRank }) => byRank.length > 1)
    .flatMap(({ trait, byRank }) =>
      byRank.map(({ rank, price, result, worth: gain, rolls }, index) => [
        index === 0 ? trait.name : '',
        `${rank === trait.rank ? 'as written: ' : ''}${rank}`,
        String(price ?? '–'),
        formatFigure(metric.metric, result),
        formatGain(subject, gain),
        rolls?.value ? formatMean(rolls) : rolls ? 'none seen' : '–',
      ]),
    );
  const nameOf = matchupNamer(roles.map(({ matchup }) => matchup));
  const matchupRows = valuation.byMatchup.map((result, index) => [
    nameOf(roles[index].matchup),
    formatList(result.traits.filter(({ verdict }) => verdict === 'matters').map(({ trait }) => trait.name)) ||
      'nothing',
    formatFigure(metric.metric, result.asWritten),
  ]);
  return [
    { heading: `Rank by rank: ${systemTitle(system)}` },
    { text: `The result is the ${metricLabel(metric)}, with everything else as written.` },
    { head: ['', 'Rank', 'Price', 'Result', `Worth per ${builds.unit}`, 'Rolls in a run'], rows },
    ...(roles.length > 1
      ? [
          { heading: `Matchup by matchup: ${systemTitle(system)}` },
          { head: ['', 'What matters, best value first', 'As written'], rows: matchupRows, labels: 2 },
        ]
      : []),
  ];
}

function studyWarnings({ subject, valuation }: SkillStudy, nameOf: MatchupNamer): string[] {
  const { metric, roles, system } = subject;
  const { value } = valuation.asWritten;
  const isSaturated = isFraction(metric.metric) && Math.min(value, 1 - value) < SATURATION_MARGIN;
  return [
    ...roles.flatMap(({ matchup }, index) => timeoutWarning(nameOf(matchup), valuation.timeoutRates[index], matchup)),
    ...(isSaturated
      ? [
          `${systemTitle(system)}: with ${metricLabel(metric)} at ${formatFigure(metric.metric, valuation.asWritten)}, ` +
            'a good skill may look weak. Try a closer fight, or another --metric.',
        ]
      : []),
  ];
}

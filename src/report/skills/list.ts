/** The report of `skills --list`: which skills of the whole list earn their place. */

import { characterName } from '../../analysis/skills/analyse.js';
import type { ListJudgement } from '../../analysis/skills/judge-list.js';
import { GOOD_BUILD_MARGIN } from '../../analysis/skills/must-haves.js';
import type { ListVerdict, TreeJudgement } from '../../analysis/skills/result.js';
import { plural } from '../../engine/narrator.js';
import { isFraction } from '../../scenario/metrics.js';
import { isSameMatchup } from '../../scenario/resolve/variants.js';
import type { Matchup } from '../../scenario/scenario.js';
import {
  type Content,
  createReport,
  EXPANDED,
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
import type { KeyFigure, Report } from '../model/report.js';
import { describeSeeds, INTERVAL_NOTE, methodFooter } from '../sections/assumptions.js';
import { distinctFighters, resultParts, whoFought } from '../sections/results.js';
import {
  formatChange,
  formatCount,
  formatFigure,
  formatList,
  listSentence,
  sentences,
  systemTitle,
} from '../text/format.js';
import { differenceTerms } from '../text/glossary.js';
import { matchupNamer, matchupsOf, reportTitle } from '../text/names.js';
import { listChart } from './charts.js';
import {
  decidingFinding,
  describeGain,
  describeNeededBy,
  describeRank,
  joinBySystem,
  VERDICT_LABELS,
  withSystemOnly,
} from './format.js';
import { listTables } from './tables.js';

const MAX_NAMES = 4;

const WORTHWHILE: readonly ListVerdict[] = ['must-have', 'worthwhile'];
const UNJUDGED_REASONS = new Map<ListVerdict, string>([
  ['within noise', 'Within noise, so not judged (raise --runs)'],
  [
    'too lopsided',
    'Not judged, since a scenario that rolls it is too lopsided (try a closer one, or another --metric)',
  ],
  ['no weapon', 'Unmeasured, since nobody has a weapon that uses it (put one in an armoury)'],
  ['too dear', 'Unmeasured, since no legal build can afford it'],
  ['never rolled', 'Never rolled, so unmeasured, not worthless (add a scenario that tests it)'],
]);
const UNJUDGED = [...UNJUDGED_REASONS.keys()];
const TREE_LABELS = { enough: 'yes', 'too few': 'no', 'not shown': 'not shown by these scenarios' };

const isSame = (a: Matchup, b: Matchup): boolean => a.scenario === b.scenario && isSameMatchup(a, b);

const playedIn = ({ characters }: ListJudgement): Matchup[] =>
  characters
    .flatMap(({ subject }) => matchupsOf(subject.roles))
    .filter((matchup, index, all) => all.findIndex((other) => isSame(other, matchup)) === index);

/** Returns the names of the skills that have any of these verdicts. */
const namesJudged = ({ skills }: ListJudgement, ...verdicts: ListVerdict[]): string[] =>
  skills.filter((skill) => verdicts.includes(skill.verdict)).map(({ trait }) => trait.name);

const hasSkills = ({ skills }: ListJudgement): boolean => skills[0].trait.kind === 'skill';
const traitNoun = (list: ListJudgement): string => (hasSkills(list) ? 'skill' : 'stat');

/** `requested` holds every matchup that was asked for, including those that lack the character. */
export function listReport(lists: readonly ListJudgement[], requested: readonly Matchup[]): Report {
  const simulated = lists.flatMap(playedIn);
  const isAbsent = (matchup: Matchup): boolean => !simulated.some((other) => isSame(matchup, other));
  const absent = requested.filter(isAbsent).map(matchupNamer(requested));
  const warnings = absent.length > 0 ? [`Left out, for not having the character: ${absent.join('; ')}.`] : [];
  const headline = joinBySystem(lists.map((list) => ({ system: list.system, text: describeList(list) })));
  const chart = listChart(lists);
  const results = lists.map((list) => ({
    matchup: withSystemOnly(playedIn(list)[0]),
    lead: () => verdict(describeList(list)),
    content: [
      skillsSection(list),
      pageOnly(() => charactersSection(list)),
      whoFought(() => fighters(distinctFighters(playedIn(list)))),
    ],
  }));
  return createReport({ title: `${reportTitle(simulated)}: the skill list`, headline, warnings }, [
    keyFigures(...lists.flatMap((list) => verdictCounts(list, lists.length === 1))),
    chart,
    resultParts(results),
    files(...listTables(lists), chart),
  ]);
}

function verdictCounts(list: ListJudgement, isOnlySystem: boolean): (KeyFigure | false)[] {
  const count = (label: string, ...verdicts: ListVerdict[]): KeyFigure => ({
    label: isOnlySystem ? label : `${label}, ${systemTitle(list.system)}`,
    text: `${namesJudged(list, ...verdicts).length} of ${list.skills.length}`,
    note: formatList(namesJudged(list, ...verdicts), MAX_NAMES),
  });
  return [
    count('Worthwhile', ...WORTHWHILE),
    isOnlySystem && count('Never worth a point', 'never worth a point'),
    count('Not judged', ...UNJUDGED),
  ];
}

function describeList(list: ListJudgement): string {
  const { skills, trees, characters } = list;
  const mustHaves = namesJudged(list, 'must-have');
  const [worthwhile, unjudged] = [WORTHWHILE, UNJUDGED].map((verdicts) => namesJudged(list, ...verdicts).length);
  const needed = skills.filter(({ neededBy }) => neededBy.length > 0).map(({ trait }) => trait.name);
  const quota = `the ${characters[0].subject.rules.skillsPerTree} that the book asks for`;
  const treesJudged = (wanted: TreeJudgement['verdict']): string[] =>
    trees.filter((tree) => tree.verdict === wanted).map(({ name }) => name);
  const tally = `${worthwhile} of ${plural(skills.length, traitNoun(list))} ${worthwhile === 1 ? 'is' : 'are'} shown to be worthwhile`;
  return sentences(
    `${tally}${unjudged > 0 ? `, and these runs cannot judge ${unjudged}` : ''}.`,
    mustHaves.length > 0
      ? `Every good build takes ${formatList(mustHaves, MAX_NAMES)}.`
      : needed.length > 0 && `Some characters cannot do without ${formatList(needed, MAX_NAMES)}.`,
    listSentence('Never worth a point', namesJudged(list, 'never worth a point'), MAX_NAMES),
    listSentence(`Short of ${quota}`, treesJudged('too few')) ||
      (trees.length > 0 && `Trees shown to have ${quota}: ${treesJudged('enough').length} of ${trees.length}.`),
  );
}

function describeMethod(list: ListJudgement): string {
  const { characters, buildsTried } = list;
  const matchups = playedIn(list);
  const names = characters.map(({ subject }) => characterName(list, subject));
  // The margin is in percentage points for a rate, and in per cent of itself for a mean.
  const unit = isFraction(characters[0].subject.metric.metric) ? ' points' : '%';
  return sentences(
    `Tried ${formatCount(buildsTried)} legal builds of ${formatList(names, 2 * MAX_NAMES)}, one character at a time, in ${plural(matchups.length, 'matchup')}.`,
    `A gain is what a build with the ${traitNoun(list)} has over the same build without it, in the matchups that roll it.`,
    `A good build is within ${GOOD_BUILD_MARGIN}${unit} of the best that a short search found.`,
    characters.some(({ subject }) => subject.replacesExperts) &&
      'Experts were played as sensible, since they would have to practise for every build.',
    `With ${describeSeeds(matchups)}; ${INTERVAL_NOTE}`,
  );
}

function skillsSection(list: ListJudgement): Content {
  const { system, characters, skills, trees } = list;
  const { rules, metric } = characters[0].subject;
  const skillRows = skills.flatMap((skill) => {
    const finding = decidingFinding(skill);
    if (finding === undefined) return [];
    const measurement = [characterName(list, finding.subject), describeGain(finding)];
    return [[skill.trait.name, VERDICT_LABELS[skill.verdict], describeNeededBy(list, skill), ...measurement]];
  });
  const treeHead = ['Tree', `Has ${rules.skillsPerTree} worthwhile skills?`, 'Skills', 'Worthwhile', 'Not judged'];
  const treeRows = trees.map((tree) => [
    tree.name,
    TREE_LABELS[tree.verdict],
    ...[tree.skills, tree.worthwhile, tree.unsettled].map(String),
  ]);
  const content = [
    skillRows.length > 0 && table(['', '', 'A must for', 'Measured on', 'Gain'], skillRows, 5),
    trees.length > 0 && table(treeHead, treeRows, 2),
    [...UNJUDGED_REASONS].map(([unjudged, reason]) => listSentence(reason, namesJudged(list, unjudged))),
    !hasSkills(list) && `${systemTitle(system)} has no skills or trees, so its stats are judged.`,
    describeMethod(list),
    methodFooter(playedIn(list), ''),
    differenceTerms(metric),
    terms(namesJudged(list, 'within noise').length > 0 && 'noise'),
  ];
  return section(`The ${traitNoun(list)}s under ${systemTitle(system)}`, content, EXPANDED);
}

function charactersSection(list: ListJudgement): Content {
  const rows = list.characters.map(({ subject, allowance, best, ablations }) => {
    const { rules, metric } = subject;
    return [
      `${characterName(list, subject)}, ${rules.allowance.words(allowance)}`,
      rules.traits
        .flatMap((trait, index) => (best.ranks[index] > 0 ? describeRank(trait, best.ranks[index]) : []))
        .join(', '),
      ablations.map(({ trait, change }) => `${trait.name}: ${formatChange(metric.metric, change)}`).join('; ') || '–',
      formatFigure(metric.metric, best.result),
    ];
  });
  return pageSection(`Character by character: ${systemTitle(list.system)}`, [
    'These figures are from fresh runs. For a longer search, use --best with --character.',
    table(['', 'The best build found', 'The best found without', 'Result'], rows, 3),
    differenceTerms(list.characters[0].subject.metric),
  ]);
}

import type { Trait } from '../../engine/system-reader.js';
import type { Simulator } from '../../simulate/simulator.js';
import { sumOf } from '../../stats/sum-of.js';
import { tooLittleToBuild } from './build-search.js';
import { BuildSpace } from './build-space.js';
import { grouped } from './grouped.js';
import { GOOD_WITHIN, type Needs, needsOf } from './must-haves.js';
import { Subject } from './subject.js';
import { type Reading, Trial } from './trial.js';
import { isRolledIn, topRank, withoutRivals } from './worth.js';

/** A skill list, judged over many builds of many characters. */

const PROBE_RUNS = 150;
const FIRST_ROUND = 900;
/** Looking again after every round gives luck about so many chances. */
const LOOKS = 4;
/** Of a scenario's runs, for all trials together. The searches take about the rest. */
const TRIALS_SHARE = 0.7;
const APPEALS_SHARE = 0.2;
/** The most runs of a build in a search, as a share of a character's part of all runs, and within these bounds. */
const SEARCH = { share: 1 / 64, least: 256, most: 4_096 };

/** A skill takes the first of these that it has for any character: it is worthless only if it is so for all. */
const STANDINGS = {
  matters: 'worthwhile',
  'within noise': 'within noise',
  lopsided: 'too lopsided',
  weak: 'never worth a point',
  harmful: 'never worth a point',
  'never rolled': 'never rolled',
} as const;
const ORDER = Object.keys(STANDINGS);

const LIST_VERDICTS = [
  'must-have',
  'worthwhile',
  'never worth a point',
  'within noise',
  'too lopsided',
  'no weapon',
  'too dear',
  'never rolled',
] as const;
export type ListVerdict = (typeof LIST_VERDICTS)[number];

export interface Seat {
  subject: Subject;
  allowance: number;
}

export interface Finding extends Reading {
  subject: Subject;
}

export interface SkillJudgement {
  trait: Trait;
  verdict: ListVerdict;
  /** The one that the verdict rests on comes first. */
  findings: Finding[];
  /** Those of whom every good build takes it. */
  neededBy: Subject[];
}

export interface Tree {
  name: string;
  skills: number;
  worthwhile: number;
  /** Those that were shown neither to be worthwhile nor not to be. */
  unsettled: number;
  verdict: 'enough' | 'too few' | 'not shown';
}

export interface ListJudgement {
  system: string;
  seats: (Seat & Needs)[];
  /** The stats, where a system has no skills. */
  skills: SkillJudgement[];
  trees: Tree[];
  builds: number;
}

function judgedOf({ builds: { traits } }: Subject): readonly Trait[] {
  const skills = traits.filter(({ kind }) => kind === 'skill');
  return skills.length > 0 ? skills : traits;
}

/** For each trait that is judged, the roles in which it is rolled: as written, with no skills, with all, or by a specialist. */
async function rolesRolling(pool: Simulator, subject: Subject): Promise<Map<Trait, Subject['roles']>> {
  const { traits } = subject.builds;
  const own = traits.map(({ rank }) => rank);
  const allSkills = (rankOf: (skill: Trait) => number) =>
    traits.map((trait) => (trait.kind === 'skill' ? rankOf(trait) : trait.rank));
  const specialists = judgedOf(subject)
    .filter(({ kind, isArmed, rolledAs }) => isArmed || (kind === 'stat' && rolledAs !== null))
    .map((trait) => withoutRivals(traits, own, trait).with(traits.indexOf(trait), topRank(trait)));
  const builds = [own, allSkills(({ min }) => min), allSkills(topRank), ...specialists];
  const distinct = [...new Map(builds.map((ranks) => [ranks.join(), ranks])).values()];
  const played = await pool.map(distinct, (ranks, at) =>
    subject.play(pool, (each) => each.adjust(ranks), PROBE_RUNS, at * PROBE_RUNS + 1),
  );
  const isRolled = (trait: Trait, role: number): boolean =>
    trait.rolledAs === null || played.some((showings) => isRolledIn([showings[role]], trait));
  return new Map(judgedOf(subject).map((trait) => [trait, subject.roles.filter((_, role) => isRolled(trait, role))]));
}

const merit = ({ subject, isScore, gain, least }: Finding): number =>
  ((isScore ? 1 : subject.direction) * gain.value) / least || 0;

/** The best showing first. What only earns score comes after what wins. */
const findingsOf = (trials: readonly Trial[], shown: number): Finding[] =>
  trials
    .flatMap((trial) => trial.readings(shown).map((reading) => ({ ...reading, subject: trial.space.subject })))
    .sort(
      (a, b) =>
        ORDER.indexOf(a.verdict) - ORDER.indexOf(b.verdict) ||
        Number(a.isScore) - Number(b.isScore) ||
        merit(b) - merit(a),
    );

/** Of one skill's trials, that which may yet show the greatest gain; none, once the skill is shown to matter. */
function nextOf(trials: readonly Trial[], shown: number): Trial[] {
  const findings = trials.flatMap((trial) => findingsOf([trial], shown).map((finding) => ({ trial, ...finding })));
  if (findings.some(({ verdict }) => verdict === 'matters')) return [];
  const hope = (finding: Finding): number =>
    merit(finding) + (finding.gain.high - finding.gain.low) / 2 / finding.least;
  return findings
    .filter((finding) => finding.verdict === 'within noise' || (finding.verdict === 'lopsided' && hope(finding) > 1))
    .sort((a, b) => hope(b) - hope(a))
    .slice(0, 1)
    .map(({ trial }) => trial);
}

/** Plays all a little, then ever more of those that may change a verdict, until `purse` runs are spent. */
async function settle(pool: Simulator, trials: readonly Trial[], shown: number, purse: number): Promise<void> {
  const bySkill = grouped(trials, ({ trait }) => trait.name);
  let [open, runs, left] = [trials, FIRST_ROUND, purse];
  while (open.length > 0 && runs >= FIRST_ROUND) {
    await pool.map(open, (trial) => trial.extend(pool, runs));
    left -= open.length * runs;
    open = bySkill.flatMap((own) => nextOf(own, shown));
    runs = Math.min(2 * runs, left / open.length);
  }
}

function treesOf({ builds }: Subject, skills: readonly SkillJudgement[]): Tree[] {
  const { traits, skillsPerTree } = builds;
  return traits
    .filter(({ kind }) => kind === 'stat' && skillsPerTree > 0)
    .map(({ name }) => {
      const own = skills.filter(({ trait }) => trait.tree === name).map(({ verdict }) => verdict);
      const worthwhile = own.filter((verdict) => verdict === 'must-have' || verdict === 'worthwhile').length;
      const atMost = own.filter((verdict) => verdict !== 'never worth a point').length;
      const verdict = worthwhile >= skillsPerTree ? 'enough' : atMost < skillsPerTree ? 'too few' : 'not shown';
      return { name, skills: own.length, worthwhile, unsettled: atMost - worthwhile, verdict };
    });
}

/** The characters share a system and a skill list. With `countsScore`, a skill may earn its place by score alone. */
export async function judgeList(pool: Simulator, cast: readonly Seat[], countsScore: boolean): Promise<ListJudgement> {
  const [{ subject: first }] = cast;
  const runs = Math.max(...cast.map(({ subject }) => subject.runs));
  const probed = await pool.map(cast, async ({ subject, allowance }) => {
    const rolling = await rolesRolling(pool, subject);
    const space = new BuildSpace(subject, allowance, (trait) => rolling.get(trait)?.length !== 0);
    const trials = [...rolling]
      .filter(([, roles]) => roles.length > 0)
      .map(([trait, roles]) => {
        const where = new Subject(roles, subject.standsInForExperts);
        return new Trial(space, where, subject.builds.traits.indexOf(trait), countsScore);
      });
    return { space, trials };
  });
  const trials = probed.flatMap((each) => each.trials);
  const shown = trials.length * LOOKS;
  await settle(pool, trials, shown, TRIALS_SHARE * runs);
  const standingOf = (own: readonly Trial[]) => STANDINGS[findingsOf(own, shown).at(0)?.verdict ?? 'never rolled'];
  const appeals = grouped(trials, ({ trait }) => trait.name)
    .filter((own) => standingOf(own) !== 'worthwhile')
    .flatMap((own) => own.filter((trial) => standingOf([trial]) === 'never worth a point'))
    .map((trial) => trial.appeal());
  await settle(pool, appeals, shown, APPEALS_SHARE * runs);

  const searchRuns = Math.min(SEARCH.most, Math.max(SEARCH.least, (SEARCH.share * runs) / cast.length));
  const seats = await pool.map(probed, async ({ space: { subject, allowance, open }, trials: own }) => {
    const { traits } = subject.builds;
    const having = (test: (finding: Finding) => boolean): Trait[] =>
      own
        .filter((trial) => findingsOf([trial], shown).some((finding) => !finding.isScore && test(finding)))
        .map(({ trait }) => subject.builds.traits.find(({ name }) => name === trait.name) as Trait);
    const useless = having(({ verdict, gain }) => verdict === 'weak' && gain.value === 0);
    const space = new BuildSpace(
      subject,
      allowance,
      (each) => open.includes(traits.indexOf(each)) && !useless.includes(each),
    );
    const suspects = having((finding) => finding.verdict === 'matters' && merit(finding) > GOOD_WITHIN / 2);
    const needs = await needsOf(pool, space, suspects, searchRuns);
    if (needs === undefined) throw tooLittleToBuild(subject, allowance);
    return { subject, allowance, ...needs };
  });

  const skills = judgedOf(first).map((trait): SkillJudgement => {
    const own = [...trials, ...appeals].filter((trial) => trial.trait.name === trait.name);
    const findings = findingsOf(own, shown);
    const neededBy = seats
      .filter(({ doingWithout }) => doingWithout.some((each) => each.isNeeded && each.trait.name === trait.name))
      .map(({ subject }) => subject);
    const standing = standingOf(own);
    const arms = cast.map(({ subject }) => judgedOf(subject).find(({ name }) => name === trait.name)?.isArmed);
    const isUnarmed = arms.includes(false) && !arms.includes(true);
    const verdictOf = (): ListVerdict => {
      if (standing === 'worthwhile') return neededBy.length === seats.length ? 'must-have' : standing;
      if (isUnarmed) return 'no weapon';
      if (own.length > 0 && findings.length === 0) return 'too dear';
      // Bare hands do not speak against a weapon that was never drawn.
      return own.some((trial) => trial.trait.isArmed !== false) ? standing : 'never rolled';
    };
    return { trait, verdict: verdictOf(), findings, neededBy };
  });
  const place = ({ verdict }: SkillJudgement): number => LIST_VERDICTS.indexOf(verdict);
  const worth = ({ findings: [best] }: SkillJudgement): number => (best ? merit(best) : 0);
  return {
    system: first.system,
    seats,
    skills: skills.toSorted((a, b) => place(a) - place(b) || worth(b) - worth(a)),
    trees: treesOf(first, skills),
    builds: sumOf(trials, ({ builds }) => builds) + sumOf(seats, ({ tried }) => tried),
  };
}

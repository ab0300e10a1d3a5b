/** The grades of a fight. Neither rulebook defines any, so the default scale is fairfight's own. */

export const GRADES = ['easy', 'tense', 'hard', 'deadly'] as const;
export type Grade = (typeof GRADES)[number];

/** The party's risk at which each grade starts. Easy starts at 0. */
export type GradeScale = Readonly<Record<Exclude<Grade, 'easy'>, number>>;

export const DEFAULT_GRADE_SCALE: GradeScale = { tense: 0.05, hard: 0.2, deadly: 0.5 };

/** A range of rates, from `low` up to but not including `high`. */
export interface RateRange {
  low: number;
  high: number;
}

export function riskRangeOf(grade: Grade, { tense, hard, deadly }: GradeScale): RateRange {
  const edges = [0, tense, hard, deadly, 1];
  const index = GRADES.indexOf(grade);
  return { low: edges[index], high: edges[index + 1] };
}

export const middleOf = ({ low, high }: RateRange): number => (low + high) / 2;

/** Returns true if every grade has some risks of its own. */
export const isValidScale = (scale: GradeScale): boolean =>
  GRADES.map((grade) => riskRangeOf(grade, scale)).every(({ low, high }) => low < high);

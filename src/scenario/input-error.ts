/** One thing that is wrong with the input. Every member except `message` is present only where it is known. */
export interface Problem {
  /** The problem as one line of the error's message, with its position and any suggested fix. */
  readonly message: string;
  /** The file that has the problem, which may be an included one. It is absent for a value given as an option. */
  readonly file?: string;
  /** The line in the file, or the row in a spreadsheet, counted from 1. */
  readonly line?: number;
  /** The column in the line or in the spreadsheet, counted from 1. */
  readonly column?: number;
  /** The dotted path of the value in the scenario, such as `creatures.ogre.arse.hp`. */
  readonly path?: string;
  /** The variant in which the problem first appears. It is absent if the scenario as written has the problem. */
  readonly variant?: string;
  /** The name of the sheet in a workbook. */
  readonly sheet?: string;
  /** The cell in a spreadsheet, such as `D5`. */
  readonly cell?: string;
}

/** An error in the user's input, as opposed to a bug. The message has one line for each of `problems`. */
export class InputError extends Error {
  override readonly name = 'InputError';
  /** Everything that is wrong. The list may end with notes, such as that a hidden sheet was left out. */
  readonly problems: readonly Problem[];

  /** Takes the problems, or a message in which each line is a problem with no position. */
  constructor(problems: string | readonly Problem[]) {
    const list = typeof problems === 'string' ? problems.split('\n').map((message) => ({ message })) : problems;
    super(list.map(({ message }) => message).join('\n'));
    this.problems = list;
  }
}

/** Throws one error for all of `problems`, without repeats, if there are any. */
export function throwIfAny(problems: readonly Problem[]): void {
  if (problems.length > 0) throw new InputError([...new Map(problems.map((each) => [each.message, each])).values()]);
}

/** Returns the result of `read`, or undefined if it throws an `InputError`. */
export function ignoringInputError<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The limits on the exact solver's time and memory. */

/** Thrown when solving a fight exactly would exceed the budget of work or memory. */
export class TooLargeError extends Error {}

/** One unit of work is roughly the cost of handling one cell of a state. */
export const MAX_WORK = 1.2e9;
/** This limits retained memory. While a table is growing, peak use is 50% higher. */
const MAX_BYTES = 350e6;

/** Work and memory are estimated by counting, not measured, so that every machine solves or refuses the same fights. */
export class SolverBudget {
  /** Callers add to this, and check it against `MAX_WORK` themselves. */
  work = 0;
  private bytes = 0;

  allocate(bytes: number): void {
    this.bytes += bytes;
    if (this.bytes > MAX_BYTES) throw new TooLargeError();
  }
}

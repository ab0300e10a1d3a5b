/** The fight has outgrown the budget. */
export class TooLarge extends Error {}

/** A unit is about what handling one cell of a state costs. */
export const MOST_WORK = 1.2e9;
/** What is kept. While a table grows, half as much again is in use. */
const MOST_BYTES = 350e6;

/** Work and memory are counted, never measured, so that a fight is solved or refused alike on every machine. */
export class Budget {
  work = 0;
  private bytes = 0;

  keep(bytes: number): void {
    this.bytes += bytes;
    if (this.bytes > MOST_BYTES) throw new TooLarge();
  }
}

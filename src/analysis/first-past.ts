/** Of the whole numbers below `length`, the first that is past some line, or else `length`. It looks near `guess` first. */
export async function firstPast(
  length: number,
  guess: number,
  isPast: (at: number) => Promise<boolean>,
): Promise<number> {
  let [below, above] = [-1, length];
  for (let at = Math.max(0, Math.min(guess, length - 1)), stride = 1; above - below > 1; stride *= 2) {
    if (await isPast(at)) above = at;
    else below = at;
    const middle = Math.floor((below + above) / 2);
    at = at === above ? Math.max(above - stride, middle) : Math.min(below + stride, middle);
  }
  return above;
}

/**
 * Exponential (galloping) search: steps away from `guess` in doubling strides, then bisects. Returns the first index
 * below `length` at which `isPast` is true, or `length` if there is none. `isPast` must stay true once it is true.
 */
export async function exponentialSearch(
  length: number,
  guess: number,
  isPast: (index: number) => Promise<boolean>,
): Promise<number> {
  let [below, above] = [-1, length];
  for (let index = Math.max(0, Math.min(guess, length - 1)), stride = 1; above - below > 1; stride *= 2) {
    if (await isPast(index)) above = index;
    else below = index;
    const middle = Math.floor((below + above) / 2);
    index = index === above ? Math.max(above - stride, middle) : Math.min(below + stride, middle);
  }
  return above;
}

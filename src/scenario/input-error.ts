/** The user's input is at fault. The message has a line for each problem, with its place and remedy. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

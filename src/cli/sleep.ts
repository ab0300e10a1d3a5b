const NEVER_WOKEN = new Int32Array(new SharedArrayBuffer(4));

/** Blocks without yielding to the event loop, so that no signal handler runs in the meantime. */
export function sleepSync(milliseconds: number): void {
  Atomics.wait(NEVER_WOKEN, 0, 0, milliseconds);
}

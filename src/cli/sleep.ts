const NEVER_WOKEN = new Int32Array(new SharedArrayBuffer(4));

/** Waits without yielding to the event loop, so that no signal is handled meanwhile. */
export function sleep(milliseconds: number): void {
  Atomics.wait(NEVER_WOKEN, 0, 0, milliseconds);
}

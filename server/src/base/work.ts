/** Long work that pauses at each `yield`, so that a server can answer other requests or cancel the work. */
export type Work<T> = Generator<void, T, void>;

/** How long work may run without a break, and how long it then rests. */
interface Pace {
  readonly sliceMs: number;
  readonly restMs: number;
}

/** For work that the user is waiting for. */
const BRISK: Pace = { sliceMs: 8, restMs: 0 };
/**
 * A pace that leaves time for requests. A request takes several turns of the event loop to read, answer and send.
 * Without a rest, each of those turns would wait for a slice of work.
 */
export const LEISURELY: Pace = { sliceMs: 4, restMs: 2 };

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resume) => setTimeout(resume, milliseconds));
}

/**
 * Waits for the next turn of the event loop, so that input can be handled. A timer would not be enough: with two jobs,
 * Node runs each job's timer straight after the other's.
 */
function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resume) => {
    port1.onmessage = (): void => {
      port1.close();
      resume();
    };
    port2.postMessage(null);
  });
}

export function finish<T>(work: Work<T>): T {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/**
 * Runs the work in short slices, and rejects with the signal's reason once the signal is aborted. Without a signal, the
 * work runs without pauses.
 */
export async function finishInSlices<T>(work: Work<T>, signal?: AbortSignal, pace: Pace = BRISK): Promise<T> {
  if (!signal) return finish(work);
  const pause = pacer(signal, pace);
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
    const paused = pause();
    if (paused) await paused;
  }
}

/**
 * For loops that cannot be generators. The returned function returns a promise to await when the current slice is used
 * up, and undefined otherwise.
 */
export function pacer(signal: AbortSignal, { sliceMs, restMs }: Pace = BRISK): () => Promise<void> | undefined {
  let sliceEnd = performance.now() + sliceMs;
  const nextSlice = async (): Promise<void> => {
    await (restMs > 0 ? sleep(restMs) : nextTurn());
    signal.throwIfAborted();
    sliceEnd = performance.now() + sliceMs;
  };
  return () => (performance.now() < sliceEnd ? undefined : nextSlice());
}

/** Runs long work to its end. The caller decides whether that happens at once or in slices. */
export type Finisher = <T>(work: Work<T>) => T | Promise<T>;

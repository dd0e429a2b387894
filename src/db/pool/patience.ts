// How long a statement waits for a busy connection, where each is a process. Times are `performance.now()` times.
import { availableParallelism } from 'node:os';

/**
 * Once each core has a process, a further one adds no speed and makes every other thread wait longer for a core. It is
 * only opened to get past statements that all run long.
 */
const BEYOND_CORES = 4;
/** A few trips' time. */
const FOR_NEXT_TRIP = 0.2;

export interface Wait {
  /** See `Driver.patienceMs`. */
  patienceMs: number;
  queuedAt: number;
  /** When the latest of the statements that now run began. */
  movedAt: number;
}

/** When another connection is opened beside those that are, the last of them since `grewAt`. */
export function timeToOpen({ patienceMs, queuedAt, movedAt }: Wait, size: number, grewAt: number): number {
  // A wait for the last connection to open says nothing of whether that one can keep up.
  const since = Math.max(queuedAt, grewAt);
  return size < availableParallelism() ? since + patienceMs : Math.max(since, movedAt) + patienceMs * BEYOND_CORES;
}

/**
 * When a query that could share a busy connection's next trip takes an idle one instead. If it did so at once, a spare
 * process would never be idle for long enough to end, however well one could keep up.
 */
export function timeToUseSpare({ patienceMs, queuedAt, movedAt }: Wait): number {
  return Math.min(queuedAt, movedAt) + patienceMs * FOR_NEXT_TRIP;
}

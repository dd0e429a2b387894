// How long a statement waits for a busy connection, where each is a process. Times are `performance.now()` times.
import { availableParallelism } from 'node:os';

/**
 * Once each core has a process, a further one adds no speed and makes every other thread wait longer for a core. It is
 * only opened to get past statements that all run long.
 */
const BEYOND_CORES = 4;
/** Shares of the patience: a few trips' time, and the most that a quick statement takes. */
const FOR_NEXT_TRIP = 0.2;
const QUICK = 0.04;

export interface Pace {
  /** When its latest trip began. */
  startedAt?: number;
  /** What each statement took in the last trip that ended. */
  lastEachMs?: number;
}

export interface Wait {
  /** See `Driver.patienceMs`. */
  patienceMs: number;
  queuedAt: number;
  busy: readonly Pace[];
}

/** When another connection is opened, where all are busy and the last of them was opened at `grewAt`. */
export function timeToOpen({ patienceMs, queuedAt, busy }: Wait, grewAt: number): number {
  // A wait for the last connection to open says nothing of whether that one can keep up.
  const since = Math.max(queuedAt, grewAt);
  if (busy.length < availableParallelism()) return since + patienceMs;
  return Math.max(since, latestStart(busy)) + patienceMs * BEYOND_CORES;
}

/**
 * When a query that could share a quick connection's next trip takes an idle one instead. If it did so at once, a spare
 * process would never be idle for long enough to end, however well one could keep up.
 */
export function timeToUseSpare({ patienceMs, queuedAt, busy }: Wait): number {
  const quick = busy.filter(({ lastEachMs = Infinity }) => lastEachMs < patienceMs * QUICK);
  return Math.min(queuedAt, latestStart(quick)) + patienceMs * FOR_NEXT_TRIP;
}

function latestStart(connections: readonly Pace[]): number {
  return connections.reduce((latest, { startedAt = 0 }) => Math.max(latest, startedAt), -Infinity);
}

import { cancelled, GatewayError } from '../errors.ts';
import { until } from '../until.ts';
import type { QueryContext } from './database.ts';

export function timedOut(): GatewayError {
  return new GatewayError(
    'TIMEOUT',
    'The database did not answer within the time limit, so the statement was cancelled. Ask for less, or try again.',
  );
}

/** Throws if the call has run out of time or was cancelled. */
export function assertActive({ deadline, signal }: QueryContext): void {
  if (performance.now() >= deadline) throw timedOut();
  if (signal.aborted) throw cancelled();
}

/** Waits for work that others share no longer than this call may last. `late` gives the error at its deadline. */
export function withinCall<Value>(
  work: Promise<Value>,
  { deadline, signal }: QueryContext,
  late: () => GatewayError = timedOut,
): Promise<Value> {
  const giveUp = (): GatewayError => (signal.aborted ? cancelled() : late());
  return until(signal, work, { limitMs: deadline - performance.now(), giveUp });
}

import { PerformanceObserver } from 'node:perf_hooks';
import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';

/**
 * On a large machine V8 lets a busy process's heap grow to several times what is alive in it. These collect the old
 * generation sooner, and keep the young one on one thread, as waking others costs more than they save on so little.
 */
const FLAGS = ['--heap-growing-percent=30', '--no-parallel-scavenge'];
/** In less, what the calls under way hold outlives two collections, and then costs many times as much. */
export const YOUNG_MIB = 8;

/** Node's options for a process that the gateway starts. */
export function smallHeapOptions(youngMiB: number): string[] {
  return [...FLAGS, `--max-semi-space-size=${youngMiB}`];
}

/**
 * The same for this process, which has already started: Node reads no such option from a package. V8 still consults the
 * young generation's growth factor at each collection, so that stands in for the limit. It stays at 1 during `start`,
 * since loading code can double the space several times with no turn in which to stop it.
 */
export async function withSmallHeap<Started>(start: () => Promise<Started>): Promise<Started> {
  for (const flag of FLAGS) setFlagsFromString(flag);
  setFlagsFromString('--semi-space-growth-factor=1');
  const started = await start();

  // V8 shrinks the space when the process is idle, and resets the factor when a thread starts.
  new PerformanceObserver(() => {
    const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space');
    const canDouble = young && 2 * (young.space_used_size + young.space_available_size) <= YOUNG_MIB * 2 ** 20;
    setFlagsFromString(`--semi-space-growth-factor=${canDouble ? 2 : 1}`);
  }).observe({ type: 'gc' });
  return started;
}

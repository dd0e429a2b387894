import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants, setPriority } from 'node:os';

/** It ends by itself, so that none outlives a benchmark that is killed. */
const LOOP = 'console.log(); for (const end = Date.now() + 60_000; Date.now() < end; );';

/** Does the work beside processes that only compute, at the priority of the gateway's own children. */
export async function besideBusyLoops(count: number, work: () => Promise<void>): Promise<void> {
  const loops = Array.from({ length: count }, () => spawn(process.execPath, ['--eval', LOOP]));
  try {
    for (const { pid } of loops) setPriority(pid as number, constants.priority.PRIORITY_BELOW_NORMAL);
    await Promise.all(loops.map(({ stdout }) => once(stdout, 'data')));
    await work();
  } finally {
    for (const loop of loops) loop.kill();
  }
}

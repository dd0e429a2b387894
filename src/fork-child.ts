import { type ChildProcess, fork } from 'node:child_process';
import { constants, getPriority, setPriority } from 'node:os';
import { packageFile } from './product.ts';
import { smallHeapOptions } from './small-heap.ts';

/** Starts `src/FOLDER/child.ts`, or its build. A child does long work, so it gives way to the process that answers. */
export function forkChild(folder: string, youngMiB: number, args: readonly string[] = []): ChildProcess {
  const entry = packageFile(import.meta.url.endsWith('.ts') ? `src/${folder}/child.ts` : `dist/${folder}/child.js`);
  // With a fixed threshold, glibc hands large buffers back when they are freed, as after a word filter's build.
  const env = { MALLOC_MMAP_THRESHOLD_: '131072', ...process.env };
  const child = fork(entry, args, {
    env,
    execArgv: [...inheritedOptions(), ...smallHeapOptions(youngMiB)],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  if (child.pid) setPriority(child.pid, Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  return child;
}

/** `fork` leaves out code to evaluate only when it is given no options. The child would run that instead of its own. */
function inheritedOptions(): string[] {
  const evaluates = (option = ''): boolean => /^(-e|-p|-pe|--eval|--print)$/.test(option);
  return process.execArgv.filter((option, at, all) => !evaluates(option) && !evaluates(all[at - 1]));
}

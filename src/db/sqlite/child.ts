/** The process in which SQLite runs whatever may take long, since nothing but a kill can interrupt it. */
import { Worker } from 'node:worker_threads';
import type { Emulation } from '../emulation.ts';
import { SqliteFile } from './file.ts';
import { Replies, type Request } from './replies.ts';
import { registerVendorFunctions } from './vendor-functions.ts';

/** A query with no end would outlive a gateway that was killed, and the thread that runs it cannot notice. */
const WATCHDOG = `setInterval(() => process.ppid === ${process.ppid} || process.kill(process.pid, 'SIGKILL'), 2000)`;

const [path, vendor] = process.argv.slice(2) as [string, string];
// The registry would bring the config's schemas with it, which cost more to load than all the rest.
const { emulation } = (await import(`../${vendor}/emulation.ts`)) as { emulation: Emulation };
const file = new SqliteFile(path, (database) => registerVendorFunctions(database, emulation));
let watchdog: Worker | undefined;
const replies = new Replies((query, cameWithLast) => {
  // A thread takes 9 MB, and our own statements all end.
  if (query.kind === 'free' && !watchdog) (watchdog = new Worker(WATCHDOG, { eval: true, execArgv: [] })).unref();
  return file.start(query, cameWithLast);
});

// A terminal signals the whole process group, and the gateway still has calls to finish.
process.on('SIGINT', () => {});
process.on('message', (request: Request) => {
  const sent = replies.to(request);
  process.send?.(sent);
  for (const reply of sent) if ('cells' in reply) reply.cells.length = 0;
});
process.send?.('ready');

import { Command } from 'commander';
import { withSmallHeap } from '../../small-heap.ts';
import { stopSignal } from '../stop-signal.ts';

export function serveCommand(): Command {
  return new Command('serve')
    .description('run the gateway; a changed config file or SIGHUP reloads it')
    .requiredOption('--config <file>', 'the config file')
    .action(async ({ config: file }: { config: string }) => {
      const stopped = stopSignal();
      const { server, stopWatching } = await withSmallHeap(async () => {
        const { readConfig, SERVE_NEEDS } = await import('../../app/read-config.ts');
        const config = readConfig(file, SERVE_NEEDS);
        const { startServer } = await import('../../app/server.ts');
        const { watchConfig } = await import('../../app/watch-config.ts');
        const started = await startServer(config);
        return { server: started, stopWatching: watchConfig(file, started) };
      });
      await stopped;
      stopWatching();
      await server.close();
    });
}

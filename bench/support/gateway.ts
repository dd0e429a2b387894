import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { Teardown } from '../../src/app/teardown.ts';
import { RIGHTS } from '../../src/config/rights.ts';
import type { ConfigInput } from '../../src/config/schema/config.ts';
import { startDemoProvider } from '../../src/demo/provider/provider.ts';
import { writeConfig } from '../../test/support/cli.ts';
import { freePort, startProcess } from '../../test/support/processes.ts';
import { startPostgres, startRedis } from '../../test/support/services.ts';
import { tempFolder } from '../../test/support/temp-folder.ts';
import { ERAS, type Era, McpClient } from './mcp-client.ts';

/** The product as it is installed. */
export const BUILT_CLI = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

export const SERVER = { publicUrl: 'https://psft.example.com', secret: 'a secret that serves only this benchmark' };
/** Every call is counted, and none is refused. */
const RATE_LIMIT = { callsPerMinute: 1e9, heavyCallsPerMinute: 1e9 };

type Environment = ConfigInput['environments'][string];
export type Deployment = Awaited<ReturnType<typeof startDeployment>>;
export type Gateway = Awaited<ReturnType<Deployment['serve']>>;

/** An environment on a SQLite file, or on a stand-in. */
export function environmentOn(
  database: string | Environment['database'],
  more: Partial<Environment> = {},
): Environment {
  return {
    customPrefixes: ['ZZ_'],
    database: typeof database === 'string' ? { platform: 'sqlite', file: database } : database,
    runSelect: { allow: ['PS_JOB', 'PS_JOBCODE_TBL', 'PS_DEPT_TBL', 'PS_PERSONAL_DATA', 'PSRECFIELD'] },
    ...more,
  };
}

/** What production has around its gateways: an identity provider, Redis, PostgreSQL and an audit worker. */
export async function startDeployment(teardown: Teardown) {
  const [provider, redis, postgres] = await Promise.all([
    startDemoProvider({ gatewayUrl: SERVER.publicUrl }),
    startRedis(),
    startPostgres(),
  ]);
  teardown.add(() => Promise.all([provider.close(), redis.stop(), postgres.stop()]));

  async function start(command: string, ready: RegExp, settings: Pick<ConfigInput, 'environments' | 'cache'>) {
    const [port, metricsPort] = [await freePort(), await freePort()];
    const file = writeConfig({
      server: { ...SERVER, port },
      metrics: { port: metricsPort, workerPort: metricsPort },
      oidc: provider.oidc,
      redis: { url: redis.url },
      rateLimit: RATE_LIMIT,
      audit: { journalDir: join(tempFolder(), 'audit'), store: postgres.url },
      access: [{ groups: ['bench'], environments: ['*'], rights: [...RIGHTS] }],
      ...settings,
    } satisfies ConfigInput);
    const started = await startProcess(process.execPath, [BUILT_CLI, command, '--config', file], ready);
    teardown.add(() => started.stop());
    return {
      pid: started.child.pid as number,
      origin: `http://127.0.0.1:${port}`,
      file,
      stop: () => started.stop(),
      /** The entries of its log that have this message. */
      logged: (message: string): any[] =>
        started
          .output()
          .split('\n')
          .flatMap((line) => (line.includes(`"msg":"${message}"`) ? [JSON.parse(line)] : [])),
      /** The sum of the series whose lines start with `name`. */
      async metric(name: string): Promise<number> {
        const lines = (await (await fetch(`http://127.0.0.1:${metricsPort}/metrics`)).text()).split('\n');
        return lines.reduce((total, line) => total + (line.startsWith(name) ? Number(line.split(' ').at(-1)) : 0), 0);
      },
    };
  }

  const worker = await start('worker', /worker has started/, { environments: { NONE: environmentOn(BUILT_CLI) } });
  return {
    /** The processes that serve every gateway. */
    servicePids: [redis.pid(), postgres.pid(), worker.pid],
    redisUrl: redis.url,
    storeUrl: postgres.url,

    /** A gateway with sign-in, the Redis rate limit, metrics and audit on. */
    serve: async (environments: ConfigInput['environments'], cache?: ConfigInput['cache']) => {
      const gateway = await start('serve', /"msg":"listening"/, { environments, cache });
      const token = (user: string): Promise<string> => provider.mintToken({ sub: user, groups: ['bench'] });
      const client = async (user = 'developer', era: Era = ERAS[1]): Promise<McpClient> =>
        new McpClient(`${gateway.origin}/mcp`, era, await token(user));
      // The provider shares this process, so the gateway must have its keys before any long work here.
      await (await client()).request('tools/list', {});
      /** The longest that the event loop was held up since the metrics were last read. */
      const longestDelayMs = async (): Promise<number> =>
        1000 * (await gateway.metric('nodejs_eventloop_lag_max_seconds'));
      /** Waits until the store has every event so far. */
      const auditStored = async (): Promise<void> => {
        while ((await gateway.metric('aips_audit_backlog_events')) > 0) await sleep(200);
      };
      return { ...gateway, client, longestDelayMs, auditStored };
    },
  };
}

/** The heavy process. It has environments of its own, and runs the calls that the gateway has admitted. */
import { secretsOf } from '../../config/defaults.ts';
import type { Config } from '../../config/schema/config.ts';
import { GatewayError } from '../../errors.ts';
import { AnswerCache } from '../../gateway/cache/answer-cache.ts';
import { SharedStore } from '../../gateway/cache/shared-store.ts';
import { type Access, type Page, type PageSource, pageSource } from '../../gateway/page-source.ts';
import { createLogger } from '../../telemetry/logger.ts';
import type { Observer } from '../../telemetry/observer.ts';
import { TOOLS } from '../../tools/registry.ts';
import type { Tool } from '../../tools/tool.ts';
import { RedisConnections } from '../redis.ts';
import { Tenants } from '../tenants.ts';
import type { Event, FromChild, Order, ToChild } from './messages.ts';
import { heavyShare } from './pool-shares.ts';

/** How long news that no caller waits for may be held back. */
const REPORT_MS = 250;

const logger = createLogger('info');
const running = new Map<string, AbortController>();
const unsent: Event[] = [];
let tenants: Tenants | undefined;
let pages: PageSource;
let wasBusy = false;

const observer: Observer = {
  query: (query) => unsent.push({ kind: 'query', query }),
  poolWait: (environment, seconds) => unsent.push({ kind: 'poolWait', environment, seconds }),
  cache: (environment, result) => unsent.push({ kind: 'cache', environment, result }),
};

function send(...urgent: Event[]): void {
  const uses = tenants?.policy.environments.map(({ name, database }) => [name, database.poolUse()] as const);
  const pools = new Map(uses?.filter(([, { busy, waiting }]) => busy + waiting > 0));
  const events = [...unsent.splice(0), ...urgent];
  // A call can wait long for another replica, and the gateway would take silence for being stuck.
  const isNews = !tenants || events.length > 0 || running.size > 0 || pools.size > 0 || wasBusy;
  if (isNews && process.connected) process.send?.({ events, pools } satisfies FromChild);
  wasBusy = pools.size > 0;
}

function configure(config: Config): void {
  logger.level = config.log.level;
  if (tenants) return tenants.apply(config);
  const [redis, observers] = [new RedisConnections(config, logger), [observer]];
  const secrets = secretsOf(config);
  tenants = new Tenants(config, { logger, observers, longLived: true, redis, secrets, poolShare: heavyShare });
  pages = pageSource(new AnswerCache(redis.cache && new SharedStore(redis.cache), observers));
}

function grantOf({ cachePrefix, rights, rightsKey }: Order['environments'][number]): Access {
  const environment = tenants?.inUse().find((each) => each.cachePrefix === cachePrefix);
  if (!environment) throw new GatewayError('UNAVAILABLE', 'The environment is being reloaded. Try again.');
  return { environment, rights, rightsKey };
}

function run(order: Order, signal: AbortSignal): Promise<Page> {
  const { requestId, wantsProgress } = order;
  return pages({
    ...order,
    tool: TOOLS.find(({ name }) => name === order.tool) as Tool,
    grants: order.environments.map(grantOf) as [Access, ...Access[]],
    request: { signal },
    startedAt: performance.now() - order.elapsedMs,
    progress: wantsProgress ? (...step) => send({ kind: 'progress', requestId, step }) : undefined,
  });
}

async function answer(order: Order): Promise<void> {
  const { requestId } = order;
  const controller = new AbortController();
  running.set(requestId, controller);
  try {
    send({ kind: 'answer', requestId, page: await run(order, controller.signal) });
  } catch (error) {
    if (error instanceof GatewayError) send({ kind: 'refusal', requestId, code: error.code, message: error.message });
    else send({ kind: 'fault', requestId, error });
  }
  running.delete(requestId);
}

function receive(message: ToChild): void {
  if (message.kind === 'config') configure(message.config);
  else if (message.kind === 'run') void answer(message.order);
  else if (message.kind === 'cancel') running.get(message.requestId)?.abort();
  else tenants?.endLoginPauses();
}

async function stop(): Promise<void> {
  await tenants?.close();
  process.exit();
}

// A terminal or a service manager signals every process, and the gateway still has calls to finish.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => {});
process.on('message', receive).on('disconnect', () => void stop());
setInterval(send, REPORT_MS).unref();
send();

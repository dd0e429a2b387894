import { GatewayError } from '../errors.ts';
import type { Logger } from '../telemetry/logger.ts';
import type { Database } from './database.ts';
import { describeObjects } from './describe.ts';
import type { PlatformDescription } from './description.ts';
import type { Driver } from './driver.ts';
import { assertActive } from './interruptions.ts';
import { type DatabaseConfig, PLATFORMS, vendorOf } from './platforms.ts';
import { Connector, type ConnectorOptions } from './pool/connector.ts';
import { Pool, type PoolOptions } from './pool/pool.ts';

/** Starting a process on a busy machine can take far longer than a login. */
const SQLITE_START_SECONDS = 60;

interface DatabaseOptions extends Pick<PoolOptions, 'onWait'>, Pick<ConnectorOptions, 'tally'> {
  /** The environment's name. */
  name: string;
  logger: Logger;
}

/** Making one opens nothing and loads no library. */
export function driverFor(config: DatabaseConfig): Driver {
  const platform: PlatformDescription = PLATFORMS[config.platform];
  return platform.driver(config);
}

/** An environment's database. Nothing is opened until the first query, so this never fails. */
export function openDatabase(config: DatabaseConfig, { name, logger, onWait, tally }: DatabaseOptions): Database {
  const driver = driverFor(config);
  const connector = new Connector(driver, {
    name,
    logger,
    tally,
    timeoutMs: 1000 * ('loginTimeoutSeconds' in config ? config.loginTimeoutSeconds : SQLITE_START_SECONDS),
    allowWritableAccount: 'allowWritableAccount' in config && config.allowWritableAccount,
  });
  const { patienceMs, spareIdleMs } = driver;
  const pool = new Pool(connector, { max: config.pool.max, patienceMs, spareIdleMs, onWait });

  const database: Database = {
    platform: config.platform,
    vendor: vendorOf(config),
    dialect: driver.dialect,
    async query(query, context) {
      const slow = query.kind === 'scan' || query.kind === 'free';
      if (slow || !driver.lookUp || (query.kind === 'brief' && takesBriefScans(pool))) {
        const shareable = query.kind === 'free' ? query : undefined;
        return pool.run(context, slow, (connection) => connection.run(query, context), shareable);
      }
      assertActive(context);
      return driver.lookUp(query);
    },
    describe: (names, context) => describeObjects(driver, names, (query) => database.query(query, context)),
    async estimateCost(query, context) {
      if (driver.planless) return undefined;
      try {
        return await pool.run(context, true, async (connection) => connection.estimateCost?.(query, context));
      } catch (error) {
        // A plan may be withheld from this account. If the query itself is at fault, running it will say so.
        if (error instanceof GatewayError && error.code === 'DATABASE_ERROR') return undefined;
        throw error;
      }
    },
    poolUse: () => pool.use(),
    resumeLogins: () => connector.resume(),
    async close() {
      await pool.close();
      driver.close?.();
    },
  };
  return database;
}

/**
 * A brief scan holds up other calls if it runs in this process. But it is not worth opening the first connection for,
 * and in a full pool it could wait out its whole time behind queries with no end.
 */
function takesBriefScans(pool: Pool): boolean {
  const { busy, max } = pool.use();
  return pool.size > 0 && busy < max;
}

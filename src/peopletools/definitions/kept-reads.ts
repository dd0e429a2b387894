import { withinCall } from '../../db/interruptions.ts';
import { GatewayError } from '../../errors.ts';
import { backgroundReader, type Reader } from '../sql/reader.ts';
import type { SharedResources } from '../sql/shared-resources.ts';
import type { Statement } from '../sql/statement.ts';

/** A read may outlast the call that asked for it, so that the next call finds it ready. */
const READ_SECONDS = 120;
/** Reading a whole table costs about as much as this many scans of it for a few rows. */
const ASKS_BEFORE_READING = 5;

interface Result {
  value: unknown;
  notCovered: ReadonlySet<string>;
  asOf: number;
}

interface Kept {
  version: string;
  reading: Promise<Result>;
  /** Until it has, it serves for any later version too. */
  hasStarted: boolean;
  result?: Result;
  expiry?: NodeJS.Timeout;
}

/**
 * What `read` gives, kept for every caller until a version counter moves or the cache's time is up. The list of
 * `statements` is its key, so each `read` needs a list of its own. Where nothing may be kept, `once` runs instead.
 */
export async function keptRead<Value>(
  reader: Reader,
  statements: readonly Statement[],
  read: (reader: Reader) => Promise<Value>,
  once = read,
): Promise<Value> {
  const reads = reader.shared(createKeptReads);
  if (!reads.enabled) return once(reader);
  const kept = await reads.current(statements, read);
  return use(kept.result ?? (await withinCall(kept.reading, reader.context, stillReading)), reader) as Value;
}

/**
 * As `keptRead`, for a caller that can do without: it never waits, and is undefined unless the value is at hand. The
 * read starts in the background once it has been asked for often enough to pay.
 */
export async function keptIfAtHand<Value>(
  reader: Reader,
  statements: readonly Statement[],
  read: (reader: Reader) => Promise<Value>,
): Promise<Value | undefined> {
  const reads = reader.shared(createKeptReads);
  if (!reads.enabled || !(await reads.isInDemand(statements))) return undefined;
  const { result } = await reads.current(statements, read);
  return result && (use(result, reader) as Value);
}

function use({ value, notCovered, asOf }: Result, reader: Reader): unknown {
  for (const gap of notCovered) reader.notCovered.add(gap);
  reader.reliesOn(asOf);
  return value;
}

function createKeptReads(resources: SharedResources): KeptReads {
  return new KeptReads(resources);
}

class KeptReads {
  readonly enabled: boolean;
  readonly #resources: SharedResources;
  readonly #kept = new Map<readonly Statement[], Kept>();
  /** Since it was last forgotten, or a version counter moved. */
  readonly #asks = new Map<readonly Statement[], { version: string; count: number }>();

  constructor(resources: SharedResources) {
    this.#resources = resources;
    this.enabled = resources.longLived && resources.cacheTtlSeconds > 0;
    // A timer would hold a replaced environment's reads in memory.
    const release = (): void => {
      for (const { expiry } of this.#kept.values()) clearTimeout(expiry);
      this.#kept.clear();
    };
    resources.signal.addEventListener('abort', release, { once: true });
  }

  /** Counts one more call that would use the read. */
  async isInDemand(statements: readonly Statement[]): Promise<boolean> {
    const version = await this.#resources.versionOf(statements);
    const earlier = this.#asks.get(statements);
    const count = earlier?.version === version ? earlier.count + 1 : 1;
    this.#asks.set(statements, { version, count });
    return count > ASKS_BEFORE_READING;
  }

  async current(statements: readonly Statement[], read: (reader: Reader) => Promise<unknown>): Promise<Kept> {
    const version = await this.#resources.versionOf(statements);
    const earlier = this.#kept.get(statements);
    if (earlier?.version === version) return earlier;
    if (earlier && !earlier.hasStarted) return Object.assign(earlier, { version });
    clearTimeout(earlier?.expiry);

    const start = async (): Promise<Result> => {
      // However fast definitions are saved, one read runs and at most one waits.
      await earlier?.reading.catch(() => {});
      kept.hasStarted = true;
      const reader = backgroundReader(this.#resources, 'definition_names', statements, READ_SECONDS);
      return { value: await read(reader), notCovered: reader.notCovered, asOf: reader.asOf };
    };
    const kept: Kept = { version, hasStarted: false, reading: start() };
    this.#kept.set(statements, kept);
    const isCurrent = (): boolean => this.#kept.get(statements) === kept;
    const forget = (): void => {
      if (!isCurrent()) return;
      this.#kept.delete(statements);
      this.#asks.delete(statements);
    };
    kept.reading.then((result) => {
      kept.result = result;
      const expiresAt = result.asOf + this.#resources.cacheTtlSeconds * 1000;
      if (isCurrent()) kept.expiry = setTimeout(forget, Math.max(0, expiresAt - Date.now())).unref();
    }, forget);
    return kept;
  }
}

function stillReading(): GatewayError {
  return new GatewayError('TIMEOUT', 'The names of the definitions are still being read. Try again in a moment.');
}

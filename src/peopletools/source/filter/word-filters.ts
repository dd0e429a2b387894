import { randomUUID } from 'node:crypto';
import { setInterval as every, setTimeout as sleep } from 'node:timers/promises';
import type { Reader } from '../../sql/reader.ts';
import type { SharedResources } from '../../sql/shared-resources.ts';
import { groupsFrom, tally } from '../census.ts';
import { type Corpus, slicesOf } from '../corpus.ts';
import { acrossReplicas } from './across-replicas.ts';
import { catchUp, isDue, type Tracked } from './catching-up.ts';
import { CorpusReads } from './corpus-reads.ts';
import { SEGMENT_SIZE, WordFilter } from './word-filter.ts';

const MAX_BYTES = 100_000_000;
/** A filter is read anew, which drops outdated words, after one cache lifetime for each so many definitions. */
const DEFINITIONS_PER_LIFETIME = 2000;
const MAX_LIFETIME_SECONDS = 86_400;
/** For so many cache lifetimes after a search, its filter is kept current, so that the next search need not wait. */
const WARM_LIFETIMES = 6;
/** After a catch-up has failed, as by running out of time, the database rests so many times as long as it took. */
const REST_FACTOR = 4;

/** How one build is split, so that every replica asks for the same segments. */
interface Plan {
  id: string;
  /** In `Date.now()` time. */
  expiresAt: number;
  slices: string[][];
}

interface Kept extends Tracked {
  /** Absent while it is built, and for a while after that failed. */
  filter?: WordFilter;
  planId?: string;
  catchingUp?: Promise<void>;
  /** No catch-up starts before this, in `Date.now()` time. */
  restUntil: number;
  /** When a search last asked for it, in `Date.now()` time. */
  askedAt: number;
}

export function createWordFilters(resources: SharedResources): WordFilters {
  return new WordFilters(resources);
}

/** The word filters of one environment. Whenever one cannot vouch for an answer, the search does without it. */
class WordFilters {
  readonly #resources: SharedResources;
  readonly #kept = new Map<Corpus, Kept>();
  /** For a corpus that changed too much to catch up with: the plan that was given up, and under which counters. */
  readonly #givenUp = new Map<Corpus, { planId?: string; version: string }>();
  #building = Promise.resolve();

  constructor(resources: SharedResources) {
    this.#resources = resources;
  }

  /** Builds a filter in the background, after any others, unless there is one or the config rules it out. */
  prepare(corpus: Corpus): void {
    const { config, cacheTtlSeconds, longLived, signal } = this.#resources;
    if (this.#kept.has(corpus) || !config.codeSearchFilter || cacheTtlSeconds === 0 || !longLived) return;
    const kept: Kept = { corpus, reads: new CorpusReads(this.#resources, corpus), restUntil: 0, askedAt: Date.now() };
    this.#kept.set(corpus, kept);
    this.#building = this.#building.then(async () => {
      const expiresAt = await this.#build(kept).catch((error: unknown) => {
        this.#report(corpus, error);
        return 0;
      });
      const drop = (): void => this.#drop(kept);
      // So a build that failed, or outlasted its plan, is not followed at once by another.
      const lifeMs = Math.max(cacheTtlSeconds * 1000, expiresAt - Date.now());
      void sleep(lifeMs, undefined, { signal, ref: false }).then(drop, drop);
      this.#keepWarm(kept).catch(drop);
    });
  }

  /** A filter that knows every change that a cache would. It waits for that no more than half the reader's time. */
  async current(corpus: Corpus, reader: Reader): Promise<WordFilter | undefined> {
    const kept = this.#kept.get(corpus);
    if (!kept?.filter) return undefined;
    kept.askedAt = Date.now();
    const oldest = Date.now() - this.#resources.cacheTtlSeconds * 1000;
    const version = await this.#resources.versionOf(corpus.statements);
    const isCurrent = (): boolean => kept.checked?.version === version && kept.checked.at > oldest;
    const use = (): WordFilter | undefined => {
      if (kept.checked) reader.reliesOn(kept.checked.at);
      return kept.filter;
    };
    if (isCurrent()) return use();
    const becomeCurrent = async (): Promise<boolean> => {
      // One that is under way may have begun before the change. Any that begins now will do, whatever it finds.
      await kept.catchingUp;
      if (isCurrent()) return true;
      const { checked } = kept;
      await this.#catchUp(kept);
      return kept.checked !== checked;
    };
    const patience = Math.max(0, reader.context.deadline - performance.now()) / 2;
    return (await Promise.race([becomeCurrent(), sleep(patience, false, { ref: false })])) ? use() : undefined;
  }

  /** Returns when the filter expires. One that would pass the memory limit is given up until then. */
  async #build(kept: Kept): Promise<number> {
    const { corpus } = kept;
    const plan = await this.#plan(corpus, kept.reads);
    kept.planId = plan.id;
    const filter = new WordFilter();
    for (const [index, slice] of plan.slices.entries()) {
      const seconds = Math.max(1, Math.ceil((plan.expiresAt - Date.now()) / 1000));
      const key = `${plan.id}:${index}`;
      filter.add(...(await acrossReplicas(this.#resources, key, seconds, () => kept.reads.wholeGroups(slice))));
      if (this.#bytes() + filter.bytes > MAX_BYTES) {
        this.#report(corpus, new RangeError(`The word filters would take more than ${MAX_BYTES} bytes`));
        return plan.expiresAt;
      }
    }
    kept.filter = filter;
    await this.#catchUp(kept);
    const { logger, name: environment } = this.#resources;
    if (kept.filter) logger.info({ environment, type: corpus.type, bytes: filter.bytes }, 'The word filter is built');
    return plan.expiresAt;
  }

  /** Ends once the filter is dropped, and fails when the environment closes. */
  async #keepWarm(kept: Kept): Promise<void> {
    const { cacheTtlSeconds, signal } = this.#resources;
    for await (const _ of every(cacheTtlSeconds * 50, undefined, { signal, ref: false })) {
      if (this.#kept.get(kept.corpus) !== kept || !kept.filter) return;
      const isInUse = Date.now() - kept.askedAt < WARM_LIFETIMES * cacheTtlSeconds * 1000;
      if (!isInUse || !kept.checked || !isDue(this.#resources, kept.checked)) continue;
      const { checked } = kept;
      await this.#catchUp(kept);
      // A database that fails is left alone until the next search.
      if (kept.checked === checked) kept.askedAt = 0;
    }
  }

  async #plan(corpus: Corpus, reads: CorpusReads): Promise<Plan> {
    const { census } = await reads.survey();
    const lifetimes = Math.ceil((tally(census).total || 1) / DEFINITIONS_PER_LIFETIME);
    const seconds = Math.min(lifetimes * this.#resources.cacheTtlSeconds, MAX_LIFETIME_SECONDS);
    // Replicas that give up the same plan agree on the next, whenever each of them does so.
    const key = `${corpus.type}:after:${this.#givenUp.get(corpus)?.planId ?? ''}`;
    return acrossReplicas(this.#resources, key, seconds, async () => ({
      id: randomUUID(),
      expiresAt: Date.now() + seconds * 1000,
      slices: slicesOf(groupsFrom(census, ''), SEGMENT_SIZE),
    }));
  }

  /** One at a time. After a change to much of the corpus, as by a database refresh, the filter is made anew. */
  #catchUp(kept: Kept): Promise<void> {
    const { corpus, planId } = kept;
    const startedAt = Date.now();
    if (startedAt < kept.restUntil) return Promise.resolve();
    const run = async (): Promise<void> => {
      const version = await this.#resources.versionOf(corpus.statements);
      if (!kept.filter) return;
      const checked = await catchUp(this.#resources, kept, kept.filter, version);
      if (checked && this.#bytes() <= MAX_BYTES) {
        kept.checked = checked;
        return;
      }
      kept.filter = undefined;
      // Marks that never settle would have the source read again and again.
      if (this.#givenUp.get(corpus)?.version === version) throw new RangeError('Too much has changed a second time');
      this.#drop(kept);
      this.#givenUp.set(corpus, { planId, version });
    };
    kept.catchingUp ??= run()
      .catch((error: unknown) => {
        kept.restUntil = Date.now() + REST_FACTOR * (Date.now() - startedAt);
        this.#report(corpus, error);
      })
      .finally(() => {
        kept.catchingUp = undefined;
      });
    return kept.catchingUp;
  }

  /** The next search starts a new build. */
  #drop(kept: Kept): void {
    if (this.#kept.get(kept.corpus) !== kept) return;
    this.#kept.delete(kept.corpus);
    this.#givenUp.delete(kept.corpus);
  }

  #bytes(): number {
    return [...this.#kept.values()].reduce((total, { filter }) => total + (filter?.bytes ?? 0), 0);
  }

  #report({ type }: Corpus, error: unknown): void {
    const { signal, logger, name } = this.#resources;
    if (!signal.aborted) logger.warn({ environment: name, type, err: error }, 'Searching code without the word filter');
  }
}

import { once } from 'node:events';
import { appendFileSync, copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer } from 'node:net';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import type { AuditEvent, AuditSink } from '../../src/audit/event.ts';
import { openJournal } from '../../src/audit/journal/journal.ts';
import { startAuditPipeline } from '../../src/audit/pipeline.ts';
import { consumeQueue } from '../../src/audit/shipping/consumer.ts';
import { JobSigner } from '../../src/audit/shipping/job.ts';
import { AuditQueue } from '../../src/audit/shipping/queue.ts';
import { Shipment } from '../../src/audit/shipping/shipment.ts';
import { startStoreService } from '../../src/audit/store-service.ts';
import { upkeep } from '../../src/audit/upkeep.ts';
import { auditSchema } from '../../src/config/schema/audit.ts';
import { startRedis } from '../support/services.ts';
import { tempFolder } from '../support/temp-folder.ts';
import {
  batchOf,
  call,
  calls,
  journalFiles,
  logger,
  openStore,
  queryStore,
  SECRETS,
  storedEvents,
  tamper,
} from './support.ts';

const SOON = { timeout: 30_000 };
const appendAll = (sink: AuditSink, events: AuditEvent[]) => Promise.all(events.map((event) => sink.append(event)));

function settings(given: object = {}, redisUrl?: string) {
  const audit = auditSchema.parse({ journalDir: tempFolder(), store: join(tempFolder(), 'audit.db'), ...given });
  return { audit: audit as Required<typeof audit>, redisUrl, secrets: SECRETS, logger };
}

async function start(options: ReturnType<typeof settings>) {
  const pipeline = await startAuditPipeline(options);
  onTestFinished(() => pipeline.close());
  return pipeline;
}

describe('with no Redis', () => {
  it('stores everything, deletes what is stored, and leaves nothing behind', async () => {
    const options = settings();
    const pipeline = await start(options);
    for (const event of calls(60, { arguments: 'x'.repeat(100_000) })) await pipeline.sink.append(event);
    await expect.poll(() => pipeline.stats().store?.stored?.events, SOON).toBe(60);
    expect(journalFiles(options.audit.journalDir)).toHaveLength(1);

    const unfinished = () =>
      queryStore(options.audit.store, 'SELECT host FROM audit_journals WHERE heard_ms IS NOT NULL');
    expect(await unfinished()).toEqual([{ host: hostname() }]);
    await pipeline.sink.append(call());
    await pipeline.close();
    expect(await unfinished()).toEqual([]);
    expect(readdirSync(options.audit.journalDir)).toEqual([]);
    expect(await openStore(options.audit.store).verify()).toMatchObject({ ok: true, events: 61 });
  });

  it('ships a journal that was left behind with a torn line, and not one in use', async () => {
    const options = settings();
    const directory = options.audit.journalDir;
    const dead = await openJournal({ directory, logger });
    await appendAll(dead, calls(3));
    appendFileSync(journalFiles(directory)[0]!, '{"v":1,"jour');
    const live = await openJournal({ directory, logger });
    await live.append(call({ user: 'live' }));
    await dead.close();

    const pipeline = await start(options);
    await pipeline.flush();
    expect((await storedEvents(pipeline.store!)).map(({ user }) => user)).toEqual(Array(3).fill('developer'));
    await live.close();
    await pipeline.flush();
    expect(await pipeline.store!.verify()).toMatchObject({ ok: true, events: 4 });
    expect(journalFiles(directory)).toHaveLength(1);
  });

  it.each([0, 1])('ships a journal that an editor has saved again, and that then took %i more', async (more) => {
    const options = settings();
    const journal = await openJournal({ directory: options.audit.journalDir, logger });
    await appendAll(journal, calls(3));
    await journal.close();
    const [file = ''] = journalFiles(options.audit.journalDir);
    writeFileSync(file, `\uFEFF${readFileSync(file, 'utf8').trim().replaceAll('\n', '\r\n')}`);
    if (more) {
      const resumed = await openJournal({ directory: options.audit.journalDir, logger });
      await resumed.append(call());
      await resumed.close();
    }

    const pipeline = await start(options);
    await pipeline.flush();
    expect((await storedEvents(pipeline.store!)).map(({ seq }) => seq)).toEqual([1, 2, 3, 4].slice(0, 3 + more));
  });

  it('refuses calls past the backlog cap, counting journals left behind, until the store is back', async () => {
    const blocker = join(tempFolder(), 'blocker');
    appendFileSync(blocker, '');
    const options = settings({ store: join(blocker, 'audit.db'), maxBacklogMegabytes: 1 });
    const large = { arguments: 'x'.repeat(100_000), time: new Date(Date.now() - 60_000).toISOString() };
    const earlier = await start(options);
    await appendAll(earlier.sink, calls(6, large));
    await earlier.close();

    const pipeline = await start(options);
    await appendAll(pipeline.sink, calls(6, large));
    await expect.poll(() => pipeline.sink.fault(), SOON).toContain('More than 1 MB');
    await expect(pipeline.sink.append(call())).rejects.toMatchObject({ code: 'UNAVAILABLE' });
    expect(pipeline.stats()).toMatchObject({ backlogEvents: 12, journalsLeftBehind: 1, store: { reachable: false } });
    expect(pipeline.stats().oldestAgeSeconds).toBeGreaterThan(60);

    rmSync(blocker);
    await pipeline.flush();
    expect(pipeline.sink.fault()).toBeUndefined();
    expect(pipeline.stats()).toMatchObject({ backlogEvents: 0, oldestAgeSeconds: 0, journalsLeftBehind: 0 });
    expect(await pipeline.store!.verify()).toMatchObject({ ok: true, events: 12 });
  });

  it('sends again what a store restored from a backup has lost', async () => {
    const [file, backup] = [join(tempFolder(), 'audit.db'), join(tempFolder(), 'backup.db')];
    const journal = await openJournal({ directory: tempFolder(), logger });
    const shipment = new Shipment(journal.claim, journal.durable);
    async function shipThreeTo(location: string) {
      const store = openStore(location);
      await appendAll(journal, calls(3));
      await shipment.catchUp(store, new AbortController().signal);
      await store.close();
    }
    await shipThreeTo(file);
    copyFileSync(file, backup);
    await shipThreeTo(file);
    await shipThreeTo(backup);
    await journal.close();
    expect(await openStore(backup).verify()).toMatchObject({ ok: true, events: 9 });
  });

  it('verifies by itself, and applies retention only when it is set', async () => {
    const options = settings();
    const store = openStore(options.audit.store);
    await store.deliver(batchOf([...calls(2, { time: '2020-01-01T00:00:00.000Z' }), call()]));
    await start(options);
    await expect.poll(() => store.lastVerification(), SOON).toMatchObject({ ok: true, events: 3 });

    await start({ ...options, audit: { ...options.audit, retentionDays: 30 } });
    await expect.poll(() => store.verify(), SOON).toMatchObject({ ok: true, removedThrough: 2 });
  });

  it('finds by itself a tail that was cut off after it logged a checkpoint', async () => {
    const { audit } = settings();
    const store = openStore(audit.store);
    await store.deliver(batchOf(calls(3)));
    const [logCheckpoint, verifyIfDue] = upkeep(store, audit, logger);
    await logCheckpoint!.run();
    await tamper(
      audit.store,
      'DELETE FROM audit_events WHERE position = 3',
      'UPDATE audit_chain SET position = 2, hash = (SELECT hash FROM audit_events WHERE position = 2)',
    );
    await verifyIfDue!.run();
    expect(await store.lastVerification()).toMatchObject({ ok: false, faults: [{ kind: 'checkpoint', position: 3 }] });
  });
});

describe('through Redis', () => {
  let redis: Awaited<ReturnType<typeof startRedis>>;
  beforeAll(async () => {
    redis = await startRedis();
  });
  afterAll(() => redis.stop());

  it('loses nothing when Redis loses the queue before a worker comes', async () => {
    const options = settings({}, redis.url);
    const pipeline = await start(options);
    await appendAll(pipeline.sink, calls(20));
    await expect.poll(() => pipeline.stats().backlogEvents, SOON).toBe(20);
    await redis.stop();
    await appendAll(pipeline.sink, calls(5));
    await redis.start();

    const worker = await startStoreService(options.audit.store, 'worker', options);
    onTestFinished(() => worker.close());
    await expect.poll(() => pipeline.store!.verify(), SOON).toMatchObject({ ok: true, events: 25 });
    expect(worker.stats().stored?.events).toBe(25);
    await pipeline.close();
  });

  it('says why a worker failed a batch, and delivers it when asked again', async () => {
    const store = openStore(join(tempFolder(), 'audit.db'));
    vi.spyOn(store, 'deliver').mockRejectedValueOnce(new Error('The disk is full.'));
    const worker = consumeQueue(store, redis.url, SECRETS, logger);
    onTestFinished(() => worker.close());
    const queue = new AuditQueue(redis.url, SECRETS);
    onTestFinished(() => queue.close());

    const batch = batchOf(calls(3));
    const deliver = () => queue.deliver(batch, new AbortController().signal);
    await expect(deliver()).rejects.toThrow('A worker could not store audit events. The disk is full.');
    expect(await deliver()).toBe(3);
    expect(await store.verify()).toMatchObject({ ok: true, events: 3 });
  });

  it('starts while Redis is down, and can be its own worker', async () => {
    await redis.stop();
    const pipeline = await start(settings({ worker: true }, redis.url));
    await pipeline.sink.append(call());
    await redis.start();
    await expect.poll(() => pipeline.stats().store?.stored?.events, SOON).toBe(1);
  });

  it('follows a failover that leaves its connections on a replica', async () => {
    const demoted = await startRedis();
    onTestFinished(() => demoted.stop());
    let primary = new URL(demoted.url);
    const name = createServer((client) => {
      const server = connect(Number(primary.port), primary.hostname);
      for (const socket of [client, server]) socket.on('error', () => undefined);
      client.pipe(server).pipe(client);
    });
    await once(name.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void name.close());
    const pipeline = await start(
      settings({ worker: true }, `redis://127.0.0.1:${(name.address() as AddressInfo).port}`),
    );
    await pipeline.flush();

    primary = new URL(redis.url);
    const admin = new Redis(demoted.url);
    await admin.replicaof(primary.hostname, primary.port).finally(() => admin.disconnect());
    await pipeline.sink.append(call());
    await expect.poll(() => pipeline.stats().store?.stored?.events, SOON).toBe(1);
  });

  it('takes no changed job, and no receipt for another job', () => {
    const signer = new JobSigner(SECRETS);
    const [job, other] = [signer.job(batchOf(calls(1))), signer.job(batchOf(calls(1)))];
    expect(signer.throughOf(job, signer.receipt(job, 1))).toBe(1);
    expect(() => signer.batchOf({ ...job, text: other.text })).toThrow('wrong signature');
    expect(() => signer.throughOf(job, signer.receipt(other, 1))).toThrow('wrong signature');
    expect(() => signer.throughOf(job, 1)).toThrow('wrong signature');
    expect(() => signer.batchOf({ ...job, v: 2 })).toThrow('Upgrade');
  });
});

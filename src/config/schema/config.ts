import * as z from 'zod';
import { port, secret, withEncodedLogin } from '../../setting-values.ts';
import { RIGHTS } from '../rights.ts';
import { auditSchema } from './audit.ts';
import { environmentSchema } from './environment.ts';
import { oidcSchema } from './oidc.ts';
import { serverSchema } from './server.ts';

/** Trimmed, since a pasted no-break space would keep a name under `deny` from ever matching. */
const names = (): z.ZodDefault<z.ZodArray<z.ZodString>> => z.array(z.string().trim().min(1)).default([]);
const redisUrl = (): z.ZodString =>
  secret(
    withEncodedLogin(z.string()).refine(
      (url) => /^rediss?:\/\//.test(url) && /^(\/\d*)?$/.test(URL.parse(url)?.pathname ?? 'unreadable'),
      'must be like redis://HOST:PORT or rediss://USER:PASSWORD@HOST:PORT/NUMBER',
    ),
  );

const accessRule = z.strictObject({
  groups: names(),
  roles: names(),
  subjects: names(),
  environments: z.array(z.string().min(1)).min(1).describe('Names, or "*" for all.'),
  rights: z.array(z.enum(RIGHTS)).min(1),
});

export const configSchema = z.strictObject({
  server: serverSchema.prefault({}),
  metrics: z
    .strictObject({
      port: port(),
      workerPort: port().optional().describe('The default is the next port, so that both can share a machine.'),
      host: z.string().min(1).optional().describe('The default is server.host.'),
    })
    .optional(),
  log: z.strictObject({ level: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info') }).prefault({}),
  oidc: oidcSchema.optional().describe('Needed by serve.'),
  redis: z.strictObject({ url: redisUrl() }).optional().describe('Optional for a single replica.'),
  cache: z
    .strictObject({
      ttlSeconds: z.int().min(0).max(86_400).default(300).describe('0 turns the cache off.'),
      redisUrl: redisUrl().optional().describe('A Redis of its own for the cache. The default is redis.url.'),
    })
    .prefault({}),
  rateLimit: z
    .strictObject({
      callsPerMinute: z.int().min(1).default(300).describe('For each user, over all replicas.'),
      heavyCallsPerMinute: z
        .int()
        .min(1)
        .default(60)
        .describe('Of those, calls to the tools that scan, such as run_select and search_code.'),
    })
    .prefault({}),
  audit: auditSchema.prefault({}),
  environments: z.record(
    z.string().regex(/^[A-Za-z][\w-]{0,29}$/, 'must be up to 30 letters, digits, _ or -, and start with a letter'),
    environmentSchema,
  ),
  access: z.array(accessRule).default([]).describe('Nothing is allowed unless a rule allows it. Rules add up.'),
  deny: z
    .strictObject({ subjects: names(), groups: names(), roles: names() })
    .prefault({})
    .describe('Wins over every rule.'),
});

export type Config = z.output<typeof configSchema>;
export type ConfigInput = z.input<typeof configSchema>;
export type AccessRule = Config['access'][number];

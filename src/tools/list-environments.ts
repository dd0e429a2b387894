import * as z from 'zod';
import { RIGHTS } from '../config/rights.ts';
import { PLATFORM_NAMES } from '../db/platforms.ts';
import { VENDOR_NAMES } from '../db/registry.ts';
import { releaseStatement, statusProbe } from '../peopletools/status.ts';
import { defineTool } from './tool.ts';

export const listEnvironments = defineTool({
  name: 'list_environments',
  title: 'List environments',
  description:
    'The PeopleSoft environments that you may use, each with its database platform, PeopleTools release, ' +
    'custom-object prefixes, your rights and its health.',
  input: z.object({}),
  output: z.object({
    environments: z.array(
      z.object({
        name: z.string(),
        description: z.string().optional(),
        platform: z.enum(PLATFORM_NAMES),
        sqlDialect: z.enum(VENDOR_NAMES).optional().describe('What run_select accepts, where you may use it.'),
        release: z.string().optional(),
        customPrefixes: z.array(z.string()),
        rights: z.array(z.enum(RIGHTS)),
        health: z.enum(['ok', 'unavailable']),
        problem: z.string().optional(),
      }),
    ),
  }),
  scope: 'all',
  statements: [releaseStatement],
  example: {},
  async run(_input, { environments }) {
    const described = environments.map(async ({ name, config, database, rights, shared }) => ({
      name,
      description: config.description,
      platform: database.platform,
      sqlDialect: config.runSelect && rights.has('data') ? database.vendor : undefined,
      customPrefixes: config.customPrefixes,
      rights: RIGHTS.filter((right) => rights.has(right)),
      ...(await shared(statusProbe)()),
    }));
    return { environments: await Promise.all(described) };
  },
});

import * as z from 'zod';
import { path } from '../../setting-values.ts';
import { DEFAULT_VENDOR, VENDOR_NAMES } from '../registry.ts';
import { owner, pool } from '../settings.ts';

export const settings = z.strictObject({
  platform: z.literal('sqlite'),
  file: path(),
  dialect: z.enum(VENDOR_NAMES).default(DEFAULT_VENDOR).describe('The SQL that run_select accepts.'),
  owner: owner.optional(),
  pool,
});

export type SqliteConfig = z.output<typeof settings>;

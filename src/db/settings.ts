import * as z from 'zod';
import { secret } from '../setting-values.ts';

export const owner = z
  .string()
  .regex(/^[A-Za-z][\w$#]*$/, 'must be a plain schema name')
  .describe('The schema that owns the PeopleSoft tables.');

export const name = z.string().regex(/^\P{Cc}+$/u, 'must be one line of text');

export const pool = z
  .strictObject({
    max: z.int().min(1).max(100).default(8).describe('Connections for each replica. Heavy calls get half.'),
  })
  .prefault({});

/** The settings that every server has. */
export const account = {
  user: name,
  password: secret(),
  allowWritableAccount: z.boolean().default(false).describe('Serve this environment although the account can write.'),
  loginTimeoutSeconds: z.number().positive().max(120).default(5).describe('After this the database is unavailable.'),
  pool,
};

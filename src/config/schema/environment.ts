import * as z from 'zod';
import { databaseSchema } from '../../db/platforms.ts';
import { runSelectSchema } from './run-select.ts';

export const environmentSchema = z.strictObject({
  description: z.string().max(200).optional(),
  customPrefixes: z
    .array(z.string().trim().min(1).toUpperCase())
    .default([])
    .describe('How your own definitions start.'),
  database: databaseSchema,
  limits: z
    .strictObject({
      maxRows: z.int().min(1).max(10_000).default(200).describe('Rows that run_select returns.'),
      timeoutSeconds: z.number().positive().max(600).default(15).describe('For one whole call.'),
      maxResultBytes: z.int().min(16_000).max(1_000_000).default(32_000).describe('For one page of an answer.'),
    })
    .prefault({}),
  rateLimit: z
    .strictObject({ callsPerMinute: z.int().min(1).optional(), heavyCallsPerMinute: z.int().min(1).optional() })
    .optional()
    .describe('Replaces the top-level limits for calls to this environment, which are then counted apart.'),
  disabledTools: z.array(z.string()).default([]),
  codeSearchFilter: z.boolean().default(true).describe('Keep a word filter in memory, which makes code search fast.'),
  runSelect: runSelectSchema.optional().describe('Absent means that run_select is off.'),
});

export type EnvironmentConfig = z.output<typeof environmentSchema>;

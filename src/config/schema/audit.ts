import * as z from 'zod';
import { path, pathOrUrl } from '../../setting-values.ts';

export const auditSchema = z.strictObject({
  journalDir: path().optional().describe("Needed by serve. Stdio and call use the user's state folder by default."),
  store: pathOrUrl()
    .refine((location) => !/^(?!postgres(ql)?:)[a-z][\w+:-]+:\/\//i.test(location), {
      error: 'must be a postgres:// URL or the path of a SQLite file',
    })
    .optional()
    .describe('A postgres:// URL, or the path of a SQLite file. With none, events stay in the journal.'),
  worker: z.boolean().default(false).describe('With Redis: serve also does the work of the worker command.'),
  maxBacklogMegabytes: z
    .int()
    .min(1)
    .default(1024)
    .describe('Calls are refused while more than this waits in journalDir to be stored.'),
  retentionDays: z.int().min(1).max(36_500).optional().describe('Older events are removed. The default keeps all.'),
  verifyEveryHours: z.int().min(0).default(24).describe('How often a worker verifies the store. 0 turns that off.'),
});

export type AuditConfig = z.output<typeof auditSchema>;

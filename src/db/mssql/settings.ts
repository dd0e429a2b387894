import * as z from 'zod';
import { path, port } from '../../setting-values.ts';
import { account, name, owner } from '../settings.ts';

export const DEFAULT_OWNER = 'dbo';

export const settings = z.strictObject({
  platform: z.literal('mssql'),
  server: z.string().min(1).describe('HOST, or HOST\\INSTANCE for a named instance.'),
  port: port().optional().describe('The default is 1433, or what SQL Server Browser gives for a named instance.'),
  database: name,
  owner: owner.default(DEFAULT_OWNER),
  ...account,
  encrypt: z.boolean().default(true),
  caFile: path().optional().describe("The certificate, in PEM, of a private CA that signed the server's."),
  trustServerCertificate: z.boolean().default(false).describe('Encrypt without checking who the server is.'),
  readOnlyIntent: z.boolean().default(false).describe('Ask an availability group for a readable replica.'),
});

export type MssqlConfig = z.output<typeof settings>;

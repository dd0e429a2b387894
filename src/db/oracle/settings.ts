import * as z from 'zod';
import { path, secret } from '../../setting-values.ts';
import { account, owner } from '../settings.ts';

export const DEFAULT_OWNER = 'SYSADM';

export const settings = z.strictObject({
  platform: z.literal('oracle'),
  connectString: z
    .string()
    .min(1)
    .describe('HOST:PORT/SERVICE, with tcps:// before it for TLS; or a descriptor; or an alias in tnsnames.ora.'),
  owner: owner.default(DEFAULT_OWNER),
  ...account,
  configDir: path().optional().describe('The folder of tnsnames.ora and, in thick mode, sqlnet.ora.'),
  walletDir: path().optional().describe('The folder of ewallet.pem, for mutual TLS in thin mode.'),
  walletPassword: secret().optional(),
  usersView: z.boolean().default(true).describe('Read users through a view without passwords, which grants makes.'),
  thick: z.boolean().default(false).describe('Use Oracle Instant Client, which native network encryption needs.'),
});

export type OracleConfig = z.output<typeof settings>;

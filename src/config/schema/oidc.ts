import * as z from 'zod';
import { secret, secureUrl } from '../../setting-values.ts';

/** RFC 6749's form, which is also safe between quotes in a header. */
const scope = (): z.ZodString => z.string().regex(/^[!#-[\]-~]+$/, 'must be one scope, without blanks or quotes');

export const oidcSchema = z
  .strictObject({
    issuer: secureUrl()
      .refine(
        (url) => !url.includes('/.well-known/'),
        'must be the issuer itself: leave out /.well-known/ and the rest',
      )
      .describe('As the tokens have it in `iss`.'),
    audience: z
      .union([z.string().min(1), z.array(z.string().min(1)).min(1)])
      .describe("What a token's `aud` must hold: usually the URL of /mcp. One value, or a list of which any will do."),
    groupsClaim: z.string().min(1).default('groups').describe('A dotted path reaches a nested claim.'),
    rolesClaim: z.string().min(1).default('roles').describe('A dotted path reaches a nested claim.'),
    requiredScope: scope().optional().describe('A token without it in `scope` or `scp` is refused.'),
    scopes: z.array(scope()).optional().describe('What clients are told to ask for. The default is requiredScope.'),
    clientId: z.string().min(1).optional().describe('With clientSecret: for the console and for introspection.'),
    clientSecret: secret().optional(),
  })
  .refine(({ clientId, clientSecret }) => clientSecret === undefined || clientId !== undefined, {
    path: ['clientSecret'],
    error: 'needs clientId beside it',
  });

export type OidcConfig = z.output<typeof oidcSchema>;

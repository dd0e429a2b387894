import * as z from 'zod';
import { path, port, secret, secureUrl } from '../../setting-values.ts';

const signingSecret = (): z.ZodString => secret(z.string().min(32, 'must have at least 32 characters'));

/** Scheme, host and port, as a browser writes them in `Origin`. A final slash does no harm. */
const origin = (url: z.ZodURL): z.ZodURL =>
  url.refine((text) => new URL(text).href === `${new URL(text).origin}/`, {
    error: 'must have only a scheme, a host and perhaps a port, with no path such as /mcp',
  });

const webOrigin = (): z.ZodURL =>
  origin(z.url({ protocol: /^https?$/, abort: true, error: 'must be an origin such as https://app.example.com' }));

const addressOrRange = (): z.ZodType<string, string> =>
  z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], {
    error: 'must be an IP address, or a range such as 10.0.0.0/8',
  });

export const serverSchema = z.strictObject({
  host: z.string().min(1).default('127.0.0.1'),
  port: port().default(8080),
  publicUrl: origin(secureUrl()).optional().describe('The address that people and clients use. Needed by serve.'),
  allowedHosts: z
    .array(z.string().min(1))
    .default([])
    .describe('Other values of the Host header, such as a proxy sends.'),
  allowedOrigins: z.array(webOrigin()).default([]).describe('Other web origins whose pages may call /mcp.'),
  secret: signingSecret().optional().describe('The same on all replicas. Needed by serve, worker and audit.'),
  previousSecrets: z.array(signingSecret()).default([]).describe('After a rotation: they verify, and never sign.'),
  trustedProxies: z
    .array(addressOrRange())
    .default([])
    .describe('Addresses or ranges whose X-Forwarded-For is believed.'),
  tls: z.strictObject({ certFile: path(), keyFile: path() }).optional().describe('Terminates TLS in the gateway.'),
});

export type ServerConfig = z.output<typeof serverSchema>;

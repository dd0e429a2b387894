import * as z from 'zod';

/** Marks the schemas whose values the loader treats specially. */
export const valueKinds = z.registry<{ kind: 'path' | 'secret' | 'path-or-url' }>();

/** A file or folder. A relative one starts at the config file. */
export function path(): z.ZodString {
  return z.string().min(1).register(valueKinds, { kind: 'path' });
}

/** A URL, or else a path as `path` takes it. It may hold a password, so it can be written `{ file: PATH }` too. */
export function pathOrUrl(): z.ZodString {
  return withEncodedLogin(z.string().min(1)).register(valueKinds, { kind: 'path-or-url' });
}

/** Text that no message may show. It can also be written `{ file: PATH }`. */
export function secret(schema: z.ZodString = z.string().min(1)): z.ZodString {
  return schema.register(valueKinds, { kind: 'secret' });
}

export function port(): z.ZodInt {
  return z.int().min(0).max(65_535);
}

/** The URL of something that tokens are sent to. */
export function secureUrl(): z.ZodURL {
  return z
    .url({ protocol: /^https?$/, abort: true, error: 'must be a URL that starts with https://' })
    .refine((url) => /^https:/i.test(url) || isLoopback(new URL(url).hostname), {
      error: 'must start with https:// (plain http is allowed only on loopback)',
    });
}

/** Refuses a URL whose password would be read as its host or path. Drivers then fail, and may print the whole URL. */
export function withEncodedLogin(schema: z.ZodString): z.ZodString {
  return schema.refine(hasEncodedLogin, {
    error: 'must have / ? # % in its user and password written as %2F %3F %23 %25',
    abort: true,
  });
}

function hasEncodedLogin(url: string): boolean {
  const login = /^\w+:\/\/(.*)@/s.exec(url)?.[1] ?? '';
  return !/[/?#]|%(?![\da-f]{2})/i.test(login);
}

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

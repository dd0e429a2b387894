import { dirname, resolve } from 'node:path';
import type * as z from 'zod';
import { crossFaults } from './cross-checks.ts';
import { ConfigError, type Fault, isMapping, keyName } from './faults.ts';
import { ValueResolver } from './resolve-values.ts';
import { type Config, configSchema } from './schema/config.ts';
import { readTextFile } from './text-file.ts';
import { parseYaml } from './yaml-source.ts';

export interface LoadOptions {
  /** Optional keys that this command cannot do without, such as `server.secret`. */
  required?: readonly string[];
  /**
   * The sections that this command uses; the default is all. A variable or secret file that only other sections name
   * may be absent, so that an auditor needs no database password. Such a section is then left out, except for
   * `environments`, where only the password is unusable.
   */
  uses?: readonly (keyof Config)[];
  /** What `disabledTools` may name. */
  toolNames?: readonly string[];
  /** Told of each secret file that the config names. */
  onSecretFile?: (file: string) => void;
}

const EXPECTED: Record<string, string> = {
  string: 'must be text',
  number: 'must be a number',
  int: 'must be a whole number',
  boolean: 'must be true or false',
  array: 'must be a list, such as [A, B]',
  object: 'must be a block of keys',
  record: 'must be a block of keys',
};

/** Reads and checks the whole file. It throws one `ConfigError` with every fault. */
export function loadConfig(file: string, options: LoadOptions = {}): Config {
  const { required = [], uses, toolNames, onSecretFile } = options;
  const source = parseYaml(file, readTextFile(file));
  const resolver = new ValueResolver(dirname(resolve(file)));
  const data = resolver.resolve(configSchema, source.data ?? {}, []);
  for (const secretFile of resolver.files) onSecretFile?.(secretFile);
  if (!isMapping(data))
    throw new ConfigError(file, [{ path: [], message: 'must be a block of keys, such as environments:' }]);

  const missing = resolver.missing.filter(({ path: [section] }) => {
    if (!uses || uses.includes(section as keyof Config)) return true;
    if (section !== 'environments') delete data[section as string];
    return false;
  });
  // Compiling the schema pays only for many parses.
  const parsed = configSchema.safeParse(data, { error: describeIssue, jitless: true });
  const unfilled = new Set(missing.map(({ path }) => keyName(path)));
  const faults: Fault[] = [
    ...resolver.unknownKeys,
    ...missing,
    ...(parsed.error?.issues ?? []).filter(({ path }) => !unfilled.has(keyName(path))),
    ...crossFaults(data, toolNames),
    ...required
      .map((key) => key.split('.'))
      .filter(
        (path) => path.reduce<unknown>((value, key) => (isMapping(value) ? value[key] : undefined), data) === undefined,
      )
      .map((path) => ({ path, message: 'is required by this command' })),
  ];
  if (parsed.success && faults.length === 0) return parsed.data;
  throw new ConfigError(
    file,
    faults.map(({ path, shownKey, message }) => ({
      path: shownKey ? path.with(-1, shownKey) : path,
      message,
      line: source.lineOf(path),
    })),
  );
}

function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined ? 'is required' : EXPECTED[issue.expected];
    case 'invalid_value':
      return `must be one of: ${issue.values.join(', ')}`;
    case 'invalid_key':
      return issue.issues[0]?.message;
    case 'invalid_union':
      return Array.isArray(issue.options)
        ? `must be one of: ${issue.options.join(', ')}`
        : 'is missing or has the wrong form';
    case 'too_small':
      return issue.origin === 'number'
        ? `must be ${issue.inclusive ? 'at least' : 'above'} ${issue.minimum}`
        : 'must not be empty';
    case 'too_big':
      return `must be at most ${issue.maximum}${issue.origin === 'string' ? ' characters' : ''}`;
    default:
      return undefined;
  }
}

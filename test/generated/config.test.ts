// `npm run generate` writes these files again.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import * as z from 'zod';
import { configJsonSchema } from './config-schema.ts';

const schema = configJsonSchema();

test('config/config.schema.json is current', async () => {
  await expect(`${JSON.stringify(schema, undefined, 2)}\n`).toMatchFileSnapshot('../../config/config.schema.json');
});

test('the schema accepts the example, variables and secret files, and refuses a misspelt key', () => {
  const validator = z.fromJSONSchema(schema);
  const example = parse(readFileSync('config/example.yaml', 'utf8'));
  expect(validator.safeParse(example).error).toBeUndefined();
  expect(validator.safeParse({ ...example, server: { port: '${PORT}', secret: { file: 's' } } }).error).toBeUndefined();
  expect(validator.safeParse({ ...example, server: { prot: 1 } }).success).toBe(false);
});

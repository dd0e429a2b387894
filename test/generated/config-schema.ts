import * as z from 'zod';
import { configSchema } from '../../src/config/schema/config.ts';
import { valueKinds } from '../../src/setting-values.ts';

const VARIABLE = { type: 'string', pattern: '\\$\\{\\w+\\}' } as const;
const SECRET_FILE: z.core.JSONSchema.BaseSchema = {
  type: 'object',
  properties: { file: { type: 'string' } },
  required: ['file'],
  additionalProperties: false,
};

/** The config's JSON Schema, for editors. It also allows what the loader fills in: variables and secret files. */
export function configJsonSchema(): z.core.JSONSchema.BaseSchema {
  return z.toJSONSchema(configSchema, {
    io: 'input',
    override({ zodSchema, jsonSchema: node }) {
      // Not every editor reads Unicode classes in a pattern.
      if (/\\p\{/i.test(node.pattern ?? '')) delete node.pattern;
      const kind = valueKinds.get(zodSchema)?.kind;
      const fromFile = kind === 'secret' || kind === 'path-or-url';
      const plain =
        node.type === 'object' || node.type === 'array' || node.type === undefined || node.const !== undefined;
      const anyText = node.type === 'string' && !node.pattern && !node.format && !node.enum;
      if (plain || (anyText && !fromFile)) return;
      const { description: _description, default: _default, ...rules } = node;
      for (const keyword of Object.keys(rules)) delete node[keyword];
      node.anyOf = [rules, VARIABLE, ...(fromFile ? [SECRET_FILE] : [])];
    },
  });
}

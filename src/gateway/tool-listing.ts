import * as z from 'zod';
import type { Tool } from '../tools/tool.ts';
import type { ToolListing } from './call.ts';
import { environmentArguments } from './select-environments.ts';

const ENVIRONMENT_HELP: Record<string, string> = {
  environment: 'Optional if you have only one.',
  source: 'Environment to compare from, such as development.',
  target: 'Environment to compare with.',
};

/** A tool as clients see it, with the arguments and properties that the gateway adds to every tool. */
export function toolListing(tool: Tool): ToolListing {
  const environments = environmentArguments(tool);
  const fields = (make: (name: string) => z.ZodType): Record<string, z.ZodType> =>
    Object.fromEntries(environments.map((name) => [name, make(name)]));

  const input = z.strictObject({
    ...fields((name) =>
      (tool.scope === 'pair' ? z.string() : z.string().optional()).describe(ENVIRONMENT_HELP[name] ?? ''),
    ),
    ...tool.input.shape,
    cursor: z.string().optional().describe('nextCursor of the same call.'),
  });
  const output = tool.output.extend({
    ...fields(() => z.string()),
    truncated: z.boolean().describe('The answer is partial.'),
    nextCursor: z.string().optional().describe('Repeat the call with this as cursor to read on.'),
    notCovered: z.array(z.string()).optional().describe('What could not be looked at.'),
  });
  const { name, title, description } = tool;
  return { name, title, description, inputSchema: jsonSchema(input), outputSchema: jsonSchema(output) };
}

/**
 * Some clients refuse `$schema`. The input form serves for outputs too, because it leaves objects open: a client that
 * holds an old tool list must accept a new property.
 */
function jsonSchema(schema: z.ZodObject): ToolListing['inputSchema'] {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, {
    io: 'input',
    override({ jsonSchema: node }) {
      if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
      if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
    },
  });
  return { ...rest, type: 'object' };
}

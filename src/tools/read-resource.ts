import * as z from 'zod';
import { markdownLines } from '../peopletools/definitions/markdown.ts';
import { definitionType } from '../peopletools/definitions/registry.ts';
import { findWithRelated } from './definitions/find-definition.ts';
import { typedNameSchema, typeSchema } from './definitions/schemas.ts';
import { requireReadable } from './definitions/type-access.ts';
import { EVERY_TYPES_STATEMENTS } from './definitions/visible-types.ts';
import { defineTool } from './tool.ts';

/** Not listed: it is how a `psft://` resource is read, so that it passes the same checks as any call. */
export const readResource = defineTool({
  name: 'resources/read',
  title: 'Read a definition',
  description: 'A definition as the lines of a Markdown document.',
  input: z.object({ type: typeSchema, name: typedNameSchema }),
  output: z.object({ lines: z.array(z.string()) }),
  right: 'metadata',
  statements: EVERY_TYPES_STATEMENTS,
  example: { type: 'record', name: 'JOB' },

  async run({ type: typeName, name }, { environment }) {
    const type = definitionType(typeName);
    requireReadable(environment, type);
    const { definition, related } = await findWithRelated(environment, type, name);
    return { lines: markdownLines(type.title, environment.name, { ...definition, ...related }) };
  },
});

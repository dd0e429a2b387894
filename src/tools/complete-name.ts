import * as z from 'zod';
import { definitionType } from '../peopletools/definitions/registry.ts';
import { cleanName } from '../peopletools/definitions/typed-name.ts';
import { nameIndex } from './definitions/name-indexes.ts';
import { typeSchema } from './definitions/schemas.ts';
import { requireEnabled, requireVisible } from './definitions/type-access.ts';
import { EVERY_TYPES_STATEMENTS } from './definitions/visible-types.ts';
import { defineTool } from './tool.ts';

/** The protocol's limit. */
const MAX_NAMES = 100;

/** Not listed: it is how a client completes a name, so that it passes the same checks as any call. */
export const completeName = defineTool({
  name: 'completion/complete',
  title: 'Complete a name',
  description: 'The first names of a type that start with a prefix, in any letter case.',
  input: z.object({ type: typeSchema, prefix: z.string().max(300) }),
  output: z.object({ names: z.array(z.string()) }),
  right: 'metadata',
  statements: EVERY_TYPES_STATEMENTS,
  example: { type: 'record', prefix: 'JOB' },

  async run({ type: typeName, prefix }, context) {
    const { environment } = context;
    const type = definitionType(typeName);
    requireVisible(environment, type);
    requireEnabled(environment, 'search_definitions');
    const namePrefix = cleanName(prefix).toUpperCase();
    const names = (await nameIndex(environment, type, { namePrefix })).startingWith(namePrefix, MAX_NAMES + 1);
    if (names.length > MAX_NAMES) context.truncate();
    return { names: names.slice(0, MAX_NAMES) };
  },
});

import * as z from 'zod';
import { definitionType } from '../peopletools/definitions/registry.ts';
import { findWithRelated } from './definitions/find-definition.ts';
import { withShortTexts } from './definitions/long-text.ts';
import { commonProperties, names, typedNameSchema, typeSchema } from './definitions/schemas.ts';
import { requireReadable } from './definitions/type-access.ts';
import { EVERY_TYPES_STATEMENTS } from './definitions/visible-types.ts';
import { sourcePage, sourcePageSchema } from './source-page.ts';
import { defineTool } from './tool.ts';

export const describeDefinition = defineTool({
  name: 'describe_definition',
  title: 'Describe any definition',
  description:
    "The stored properties of a definition that has no tool of its own, such as a project's items, a process's " +
    "run pages and jobs, a service operation's handlers and routings, a class's methods, HTML source, or a " +
    'message (name: 20001,15).',
  input: z.object({ type: typeSchema, name: typedNameSchema }),
  output: z.looseObject({
    definitionType: z.string(),
    name: z.string(),
    ...commonProperties,
    ...sourcePageSchema.partial().shape,
    unread: names.readonly().optional().describe('Properties that could not be read, or have no stored text.'),
  }),
  right: 'metadata',
  statements: EVERY_TYPES_STATEMENTS,
  example: { type: 'message', name: '20001,15' },

  async run({ type: typeName, name }, context) {
    const { environment } = context;
    const type = definitionType(typeName);
    requireReadable(environment, type);
    const { definition, related } = await findWithRelated(environment, type, name);
    const { source, ...properties } = definition;
    const answer = {
      definitionType: type.type,
      ...withShortTexts(properties, type.type, context),
      ...related,
    };
    return source ? { ...answer, ...sourcePage(source, context, answer) } : answer;
  },
});

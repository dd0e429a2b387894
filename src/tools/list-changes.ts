import * as z from 'zod';
import { GatewayError } from '../errors.ts';
import { unpasted } from '../pasted.ts';
import { type ChangedDefinition, isCustom, readChanges } from '../peopletools/changes.ts';
import { cleanPrefix } from '../peopletools/definitions/typed-name.ts';
import { parseTypedDate } from '../typed-date.ts';
import { countBy } from './definitions/counts.ts';
import { typeArgument, typeNamed } from './definitions/subject.ts';
import { requireVisible } from './definitions/type-access.ts';
import { EVERY_TYPES_STATEMENTS, visibleTypes } from './definitions/visible-types.ts';
import { defineTool, type EnvironmentAccess } from './tool.ts';

const shortText = z.string().trim().max(100).optional();

export const listChanges = defineTool({
  name: 'list_changes',
  title: 'List changes',
  description:
    'Definitions changed since a date, newest first, with author and projects. A PeopleCode change is listed by ' +
    'itself. Only the last change of each is known, and no deletions.',
  input: z.object({
    since: z.string().describe('2026-12-31, 2026-12-31 14:30, friday, 7d; 1900-01-01 for all time.'),
    type: typeArgument.optional(),
    author: shortText,
    prefix: shortText,
    customized: z.boolean().optional().describe('Not last changed by PPLSOFT.'),
    delivered: z
      .boolean()
      .optional()
      .describe("Without the site's name prefixes. With customized: modified Oracle objects."),
    no_project: z.boolean().optional().describe('In no project.'),
  }),
  output: z.object({
    since: z.string().describe("As understood, on the database's clock."),
    total: z.int(),
    counts: z.record(z.string(), z.int()).describe('By type, over all pages.'),
    changes: z.array(
      z.object({
        type: z.string(),
        name: z.string(),
        at: z.string(),
        by: z.string().optional(),
        description: z.string().optional(),
        projects: z.array(z.string()).optional(),
      }),
    ),
  }),
  right: 'metadata',
  statements: EVERY_TYPES_STATEMENTS,
  // Not cacheable: "friday" is another date next week.
  heavy: true,
  separate: true,
  example: { environment: 'HRDEV', since: '2000-01-01', customized: true, delivered: true },

  async run(input, context) {
    const { environment } = context;
    const { reader } = environment;
    const since = parseTypedDate(input.since, 'since');
    if (since.zoned) {
      reader.notCovered.add(
        `Time zones: PeopleTools stores none, so ${since.clock} was taken as the database's own time.`,
      );
    }
    const only = input.type === undefined ? undefined : typeNamed(input.type);
    if (only) requireVisible(environment, only);
    const types = only ? [only] : visibleTypes(environment);
    const isWanted = input.delivered ? deliveredTest(environment) : () => true;

    let done = 0;
    const filter = {
      changedSince: since.clock,
      changedBy: input.author && unpasted(input.author).toUpperCase(),
      namePrefix: input.prefix && cleanPrefix(input.prefix),
      customized: input.customized,
      inNoProject: input.no_project,
    };
    const listed = await readChanges(reader, types, filter, ({ type }) =>
      context.progress(++done, types.length, `Listed type ${type}`),
    );
    if (listed.truncated) context.truncate();
    const changes = listed.changes.filter(isWanted);
    return { since: since.clock, total: changes.length, counts: countBy(changes, ({ type }) => type), changes };
  },
});

/** PeopleTools does not record who made a definition, so only its name tells whether it came from Oracle. */
function deliveredTest({
  name,
  config: { customPrefixes },
}: EnvironmentAccess): (change: ChangedDefinition) => boolean {
  if (customPrefixes.length === 0) {
    throw new GatewayError(
      'INVALID_INPUT',
      `${name} has no customPrefixes, so its own definitions cannot be told from delivered ones. Leave out delivered, ` +
        'or ask an administrator to set them.',
    );
  }
  return (change) => !isCustom(change, customPrefixes);
}

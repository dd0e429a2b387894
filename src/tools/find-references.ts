import * as z from 'zod';
import { choiceTyped } from '../pasted.ts';
import { cleanName } from '../peopletools/definitions/typed-name.ts';
import { usagesOf, type Usage } from '../peopletools/impact/references.ts';
import { countBy } from './definitions/counts.ts';
import { typedNameSchema } from './definitions/schemas.ts';
import { searchAround, typeArgument, typeNamed } from './definitions/subject.ts';
import { requireVisible } from './definitions/type-access.ts';
import { EVERY_TYPES_STATEMENTS, visibleTypes } from './definitions/visible-types.ts';
import { defineTool } from './tool.ts';

/** A PeopleCode function can be used, though it is not a definition. */
const FUNCTION = 'function';

export const findReferences = defineTool({
  name: 'find_references',
  title: 'Find references',
  description:
    'Where a definition is used: records (also as prompt table or subrecord), pages, components, PeopleCode, SQL, ' +
    'queries, interfaces and projects. For indirect effects of a change use analyze_impact.',
  input: z.object({
    type: typeArgument.describe('As in search_definitions, or function.'),
    name: typedNameSchema.describe('JOB, ZZ_PKG:Util:Dates, 20001,15'),
    used_by: typeArgument.optional().describe('Only uses by this type.'),
  }),
  output: z.object({
    type: z.string(),
    name: z.string(),
    description: z.string().optional(),
    total: z.int(),
    counts: z.record(z.string(), z.int()).describe('By type, over all pages.'),
    references: z.array(
      z.object({
        type: z.string(),
        name: z.string(),
        how: z.string(),
        from: z.enum(['metadata', 'text']).describe('text is a match in source, which may be a coincidence.'),
        via: z.string().optional().describe('What it is used through, such as a subpage.'),
      }),
    ),
  }),
  right: 'metadata',
  statements: EVERY_TYPES_STATEMENTS,
  cacheable: true,
  heavy: true,
  separate: true,
  example: { environment: 'HRDEV', type: 'record', name: 'DEPT_TBL' },

  async run(input, context) {
    const { environment } = context;
    const only = input.used_by === undefined ? undefined : typeNamed(input.used_by);
    if (only) requireVisible(environment, only);
    // What a type holds is searched too, as a component uses a field only through its pages.
    const types = only
      ? [only, ...(only.impact?.holds ?? []).map((held) => typeNamed(held))]
      : visibleTypes(environment);

    async function search(type: string, name: string): Promise<Usage[]> {
      let done = 0;
      const usages = await usagesOf(environment.reader, [...new Set(types)], { type, name }, (searched) =>
        context.progress(++done, types.length, `Searched type ${searched.type}`),
      );
      return usages.filter((usage) => !only || usage.type === only.type);
    }

    const type = choiceTyped(input.type, [FUNCTION]) ? undefined : typeNamed(input.type, FUNCTION);
    const functionName = cleanName(input.name).replace(/\(\)$/, '');
    const { found, ...subject } = type
      ? await searchAround(environment, type, input.name, (name) => search(type.type, name))
      : { name: functionName, found: await search(FUNCTION, functionName) };
    return {
      type: type?.type ?? FUNCTION,
      ...subject,
      total: found.length,
      counts: countBy(found, (usage) => usage.type),
      references: found,
    };
  },
});

import * as z from 'zod';
import { abridged } from '../peopletools/abridged.ts';
import { compact } from '../peopletools/definitions/compact.ts';
import type { DefinitionKey, DefinitionType, ImpactGroup } from '../peopletools/definitions/definition-type.ts';
import { NAVIGATION_STATEMENTS, navigationPaths } from '../peopletools/definitions/portal-entry/navigation.ts';
import { definitionType } from '../peopletools/definitions/registry.ts';
import { byName } from '../peopletools/definitions/rows.ts';
import { type Dependent, Dependents } from '../peopletools/impact/dependents.ts';
import { findDefinition } from './definitions/find-definition.ts';
import { typedNameSchema } from './definitions/schemas.ts';
import { searchAround, typeArgument, typeNamed } from './definitions/subject.ts';
import { EVERY_TYPES_STATEMENTS, visibleTypes } from './definitions/visible-types.ts';
import { defineTool, type ToolContext } from './tool.ts';

const LISTS = {
  tablesToAlter: 'tables',
  viewsToRebuild: 'views',
  codeToReview: 'code',
  queriesAndInterfaces: 'interfaces',
  componentsToRetest: 'components',
  pages: 'pages',
  other: 'other',
} as const satisfies Record<string, ImpactGroup>;
const UNSEEN =
  'SQR, COBOL and other files outside the database, and SQL or names that code builds as it runs: no tool sees these.';
const NAVIGATION_SHOWN = 5;

const dependents = z.array(
  z.object({
    type: z.string(),
    name: z.string(),
    how: z.string().describe('How it uses the last definition on its path.'),
    path: z.array(z.string()).describe('From what changed to what this uses.'),
    depth: z.int(),
    from: z.enum(['metadata', 'text']).describe('text rests on a match in source, which may be a coincidence.'),
    alsoUses: z.array(z.string()).optional().describe('Some other affected definitions that it uses.'),
    navigation: z.array(z.string()).optional(),
  }),
);

export const analyzeImpact = defineTool({
  name: 'analyze_impact',
  title: 'Analyze impact',
  description:
    'What breaks if a definition or a whole project changes: tables to alter, views to rebuild, code to review, ' +
    'queries and interfaces, and components to retest with their navigation (so also where users edit a table).',
  input: z.object({
    type: typeArgument,
    name: typedNameSchema,
    depth: z.int().min(1).max(6).default(2).describe('1: direct users and what contains them.'),
  }),
  output: z.object({
    type: z.string(),
    name: z.string(),
    depth: z.int(),
    total: z.int(),
    counts: z.record(z.string(), z.int()).describe('By list, over all pages.'),
    ...mapLists(() => dependents),
  }),
  right: 'metadata',
  statements: [...EVERY_TYPES_STATEMENTS, ...NAVIGATION_STATEMENTS],
  cacheable: true,
  heavy: true,
  separate: true,
  example: { environment: 'HRDEV', type: 'field', name: 'DEPTID', depth: 1 },

  async run(input, context) {
    const { reader } = context.environment;
    const type = typeNamed(input.type);
    const { name, found } = await findAffected(context, type, input);
    reader.notCovered.add(UNSEEN);

    const components = found.filter(({ group }) => group === 'components').map((dependent) => dependent.name);
    const paths = await navigationPaths(reader, components);
    const lists = mapLists((wanted) =>
      found
        .filter(({ group }) => group === wanted)
        .sort((left, right) => left.depth - right.depth || byName(left, right))
        .map(({ group, alsoUses, ...dependent }) => {
          const navigation = abridged((group === 'components' && paths.get(dependent.name)) || [], NAVIGATION_SHOWN);
          return Object.assign(dependent, compact({ alsoUses, navigation }));
        }),
    );
    const counts = Object.fromEntries(Object.entries(lists).map(([list, items]) => [list, items.length]));
    return { type: type.type, name, depth: input.depth, total: found.length, counts, ...lists };
  },
});

async function findAffected(
  context: ToolContext,
  type: DefinitionType,
  input: { name: string; depth: number },
): Promise<{ name: string; found: Dependent[] }> {
  const { environment } = context;
  const project = definitionType('project');
  // A project holds definitions, and does not depend on them.
  const types = visibleTypes(environment).filter((each) => each !== project);
  let done = 0;
  const search = (roots: readonly DefinitionKey[]): Promise<Dependent[]> =>
    new Dependents(environment.reader, types, roots).find(input.depth, (depth, searched) =>
      context.progress(++done, input.depth * types.length, `Depth ${depth}: searched type ${searched.type}`),
    );
  if (type !== project)
    return searchAround(environment, type, input.name, (name) => search([{ type: type.type, name }]));

  const definition = await findDefinition(environment, project, input.name);
  const items = project.references(definition).filter((item) => types.some((each) => each.type === item.type));
  return { name: definition.name, found: await search(items) };
}

function mapLists<Value>(make: (group: ImpactGroup) => Value): Record<keyof typeof LISTS, Value> {
  const entries = Object.entries(LISTS).map(([list, group]) => [list, make(group)]);
  return Object.fromEntries(entries) as Record<keyof typeof LISTS, Value>;
}

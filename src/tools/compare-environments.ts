import * as z from 'zod';
import { type ComparedItem, compareItems } from '../peopletools/compare/compare-items.ts';
import { isImported } from '../peopletools/compare/imported.ts';
import { newerInTarget, unmetNeeds } from '../peopletools/compare/migration-risks.ts';
import { SETTINGS_STATEMENTS } from '../peopletools/compare/settings-queries.ts';
import { SIDE_STATEMENTS } from '../peopletools/compare/side-queries.ts';
import type { Side } from '../peopletools/compare/side.ts';
import type { Difference } from '../peopletools/compare/text-diff.ts';
import { neverCompared, STATUSES } from '../peopletools/compare/verdict.ts';
import type { DefinitionType } from '../peopletools/definitions/definition-type.ts';
import type { Project } from '../peopletools/definitions/project.ts';
import { DEFINITION_TYPES } from '../peopletools/definitions/registry.ts';
import { cleanName } from '../peopletools/definitions/typed-name.ts';
import { changeSchema } from './definitions/change-schema.ts';
import { countBy } from './definitions/counts.ts';
import { notFound, resolveName } from './definitions/find-definition.ts';
import { typedNameSchema } from './definitions/schemas.ts';
import { typeArgument, typeNamed } from './definitions/subject.ts';
import { mayRead, requireReadable } from './definitions/type-access.ts';
import { EVERY_TYPES_STATEMENTS } from './definitions/visible-types.ts';
import { defineTool, type EnvironmentAccess, type ToolContext } from './tool.ts';

type Pair<Value> = readonly [Value, Value];

/** For the differences of one item. It leaves room for the rest of the smallest page that can be configured. */
const ITEM_BYTES = 6000;
/** The project's own entry stands on every page. */
const PROJECT_BYTES = 1000;

const NOT_IMPORTED =
  'Translations, tablespaces and DDL parameters on either side, and what else the file sets but an import does not load, such as Fluid and other minor settings, and what App Engine steps do on an error.';

const difference = z.object({
  text: z.string().describe('Values read source → target.'),
  diff: z.string().optional().describe('A unified diff from source to target.'),
});
const key = z.object({ type: z.string(), name: z.string() });
const item = key.extend({
  status: z.enum(STATUSES),
  action: z.string().optional().describe("The project's upgrade action, where it is not copy."),
  skipped: z.boolean().optional().describe('Its Upgrade box is cleared, so a migration leaves it out.'),
  sourceChanged: changeSchema.optional(),
  targetChanged: changeSchema.optional(),
  notCompared: z.array(z.string()).optional().describe('Why all or part of it was not compared.'),
  differences: z.array(difference).optional(),
  ddlDifferences: z.array(z.string()).optional().describe('Of tablespace and DDL parameters. The status ignores them.'),
  differencesLeftOut: z.int().optional().describe('Compare this item by itself, and read moreDifferences.'),
});
const output = z.object({
  summary: z.string(),
  counts: z.record(z.string(), z.int()).describe('Items by status, over all pages.'),
  project: item.optional().describe('The project itself: its description and list of items.'),
  missingInTarget: z
    .array(key.extend({ neededBy: z.array(z.string()) }))
    .optional()
    .describe('Needed by the items, but neither in the project nor in the target.'),
  incompleteInTarget: z
    .array(key.extend({ neededBy: z.array(z.string()), lacks: z.array(z.string()) }))
    .optional()
    .describe("Needed by the items and not in the project, and the target's copy lacks parts that the source's has."),
  newerInTarget: z
    .array(key.extend({ sourceChanged: changeSchema.optional(), targetChanged: changeSchema.optional() }))
    .optional()
    .describe('Changed later in the target: a migration would overwrite that.'),
  items: z.array(item),
  moreDifferences: z.array(difference).optional().describe('Those that one definition had no room for.'),
});

export const compareEnvironments = defineTool({
  name: 'compare_environments',
  title: 'Compare environments',
  description:
    'Compares one definition, or every item of a project, between two environments: differences in words (source → ' +
    'target) and diffs of code. For a project, also what the target lacks and what a migration would overwrite.',
  input: z.object({ type: typeArgument, name: typedNameSchema }),
  output,
  right: 'metadata',
  scope: 'pair',
  statements: [...EVERY_TYPES_STATEMENTS, ...SETTINGS_STATEMENTS, ...SIDE_STATEMENTS],
  // Not cacheable: it is asked just after a migration, which can leave the version counters out of step.
  heavy: true,
  separate: true,
  example: { source: 'HRDEV', target: 'HRPRD', type: 'record', name: 'JOB' },

  async run(input, context) {
    const environments = context.environments as Pair<EnvironmentAccess>;
    const type = typeNamed(input.type);
    for (const environment of environments) requireReadable(environment, type);
    const sides = await sidesOf(environments);
    const name = await resolveInEither(environments, type, input.name);

    const { items, inSource, inTarget } = await compareItems(sides, [{ type: type.type, name }]);
    const [inOne, inOther] = [inSource, inTarget].map((holdings) => holdings.get(type.type));
    const definition = inOne?.get(name) ?? inOther?.get(name);
    if (inOne && inOther && !definition) throw await notFound(environments[0], type, name);
    const compared = items[0] as ComparedItem;

    if (type.type !== 'project' || !definition) {
      const { fitted, rest } = fit(compared, ITEM_BYTES);
      return { ...tally(items, sides), items: [fitted], moreDifferences: rest.length > 0 ? rest : undefined };
    }
    const answer = await compareProject(sides, definition, context);
    if (answer.items.some(({ differencesLeftOut }) => differencesLeftOut)) context.truncate();
    return { ...answer, project: fit(compared, PROJECT_BYTES).fitted };
  },
});

async function compareProject(
  sides: Pair<Side>,
  project: Project,
  context: ToolContext,
): Promise<z.input<typeof output>> {
  const entries = project.items ?? [];
  const { items, inSource } = await compareItems(sides, entries, context);
  const { absent: missingInTarget, incomplete: incompleteInTarget } = await unmetNeeds(entries, inSource, sides);
  const newer = newerInTarget(items);
  const { summary, counts } = tally(items, sides);
  const warnings = [
    missingInTarget.length > 0 ? ` Needed, but not in the project or ${sides[1].name}: ${missingInTarget.length}.` : '',
    incompleteInTarget.length > 0
      ? ` Needed, but lacking parts in ${sides[1].name}: ${incompleteInTarget.length}.`
      : '',
    newer.length > 0 ? ` Newer in ${sides[1].name}: ${newer.length}.` : '',
  ];
  return {
    summary: summary + warnings.join(''),
    counts,
    missingInTarget,
    incompleteInTarget,
    newerInTarget: newer.map(({ type, name, sourceChanged, targetChanged }) => ({
      type,
      name,
      sourceChanged,
      targetChanged,
    })),
    items: STATUSES.flatMap((wanted) => items.filter(({ status }) => status === wanted)).map(
      (each) => fit(each, ITEM_BYTES).fitted,
    ),
  };
}

async function sidesOf(environments: Pair<EnvironmentAccess>): Promise<Pair<Side>> {
  const imported = await Promise.all(environments.map(({ database, reader }) => isImported(database, reader.context)));
  for (const [index, { reader }] of environments.entries()) {
    if (imported[index]) reader.notCovered.add(NOT_IMPORTED);
  }
  const sideAt = (index: 0 | 1): Side => ({
    name: environments[index].name,
    reader: environments[index].reader,
    isImported: imported[index] === true,
    types: DEFINITION_TYPES.filter((type) => mayRead(environments[index], type)),
  });
  return [sideAt(0), sideAt(1)];
}

/** The definition may exist on one side only. If neither side's names can be read, the typed one stands. */
async function resolveInEither(
  environments: Pair<EnvironmentAccess>,
  type: DefinitionType,
  typed: string,
): Promise<string> {
  const found = await Promise.all(
    environments.map(({ reader }) => reader.optional(`Type ${type.type}`, type.resolve(reader, typed))),
  );
  const holder = environments.find((_, index) => found[index]?.length);
  return holder ? resolveName(holder, type, typed) : cleanName(typed);
}

/** What `same` does not vouch for stands in the summary too, which may be all that is read. */
function tally(items: readonly ComparedItem[], sides: Pair<Side>): { summary: string; counts: Record<string, number> } {
  const counted = countBy(items, ({ status }) => status);
  const counts = Object.fromEntries(STATUSES.map((status) => [status, counted[status] ?? 0]));
  const words = STATUSES.filter((status) => counted[status]).map((status) => `${counted[status]} ${status}`);
  const compared = new Set(items.filter(({ status }) => !status.endsWith('-only')).map(({ type }) => type));
  const partly = DEFINITION_TYPES.filter((type) => compared.has(type.type) && neverCompared(type).length > 0);
  for (const type of partly)
    sides[0].reader.notCovered.add(
      `Type ${type.type} is compared without ${neverCompared(type).join(', and without ')}.`,
    );
  const isPartial = (type: string): boolean =>
    sides.some((side) => side.isImported) || partly.some((each) => each.type === type);
  const isQualified = items.some(({ type, status }) => status === 'same' && isPartial(type));
  const caveat = isQualified ? ' Same means in all but what notCovered names.' : '';
  const builtApart = items.filter(({ ddlDifferences }) => ddlDifferences).length;
  const ddl = builtApart > 0 ? ` Another tablespace or DDL parameters, which the status ignores: ${builtApart}.` : '';
  return { summary: `${words.join(', ') || 'No items'}.${caveat}${ddl}`, counts };
}

/** The item with as many of its first differences as fit in `maxBytes`, and the rest. */
function fit(compared: ComparedItem, maxBytes: number): { fitted: z.input<typeof item>; rest: Difference[] } {
  const { differences = [] } = compared;
  let bytes = 0;
  const kept = differences.findIndex((each) => {
    bytes += Buffer.byteLength(JSON.stringify(each));
    return bytes > maxBytes;
  });
  if (kept === -1) return { fitted: compared, rest: [] };
  const rest = differences.slice(kept);
  return { fitted: { ...compared, differences: differences.slice(0, kept), differencesLeftOut: rest.length }, rest };
}

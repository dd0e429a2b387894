import * as z from 'zod';
import { GatewayError } from '../errors.ts';
import { decode } from '../peopletools/definitions/codes.ts';
import { compact } from '../peopletools/definitions/compact.ts';
import type { DefinitionType } from '../peopletools/definitions/definition-type.ts';
import { fieldType } from '../peopletools/definitions/field/field.ts';
import type { NameIndex } from '../peopletools/definitions/name-index.ts';
import { recordsWithAllFields, tablesFirst } from '../peopletools/definitions/record/holders.ts';
import { RECORD_TYPES } from '../peopletools/definitions/record/record-types.ts';
import { DEFINITION_TYPES, definitionType } from '../peopletools/definitions/registry.ts';
import { longestWord, search } from '../peopletools/definitions/search.ts';
import { cleanName } from '../peopletools/definitions/typed-name.ts';
import { notFound } from './definitions/find-definition.ts';
import { nameIndex } from './definitions/name-indexes.ts';
import { names, optionalText, typeSchema } from './definitions/schemas.ts';
import { requireVisible } from './definitions/type-access.ts';
import { EVERY_TYPES_STATEMENTS, visibleTypes } from './definitions/visible-types.ts';
import { defineTool, type EnvironmentAccess } from './tool.ts';

const MAX_FIELDS = 20;
const CLOSEST_OF_EACH_TYPE = 3;
const SUGGESTED_TYPES = ['record', 'field', 'page', 'component'].map(definitionType);
/** As in `PS_JOB`, `SYSADM.PS_JOB` or `[dbo].[PS_JOB]`. */
const TABLE_NAME = /^(?:[\w"[\]]+\.){0,2}["[]?PS_([\w#$]+)["\]]?/;

const outputSchema = z.object({
  total: z.int(),
  countByType: z.record(z.string(), z.int()).optional().describe('Given where there are more results than these.'),
  results: z
    .array(
      z.object({
        type: z.string(),
        name: z.string(),
        description: optionalText,
        label: optionalText,
        recordType: optionalText,
      }),
    )
    .describe('Best first.'),
  closest: names.optional().describe('Where nothing matched: similar names, each after its type.'),
});

type Answer = z.input<typeof outputSchema>;
type Range = [start: number, end: number];

export const searchDefinitions = defineTool({
  name: 'search_definitions',
  title: 'Search definitions',
  description:
    'Start here when you lack an exact name. Finds definitions whose name, description or screen label has all the ' +
    'words, best first. With by=fields, finds the records that hold all the listed fields. To look inside code use ' +
    'search_code.',
  input: z.object({
    query: z.string().trim().min(1).max(400).describe('A few words, a menu path (A > B) or field names. No wildcards.'),
    type: typeSchema.optional(),
    by: z.enum(['text', 'fields']).default('text'),
    limit: z.int().min(1).max(200).default(25),
  }),
  output: outputSchema,
  right: 'metadata',
  statements: EVERY_TYPES_STATEMENTS,
  example: { query: 'Pay Group' },

  async run({ query, type, by, limit }, context) {
    const start = Number(context.resumeAt ?? 0);
    const range: Range = [start, start + limit];
    const answer = await (by === 'fields' ? byFields : byText)(context.environment, query, range, type);
    if (answer.total > start + limit) context.continueAt(start + limit);
    return answer;
  },
});

async function byText(environment: EnvironmentAccess, query: string, range: Range, typeName?: string): Promise<Answer> {
  const only = typeName === undefined ? undefined : definitionType(typeName);
  if (only) requireVisible(environment, only);
  // A navigation path is found by its last step, which is the label of a portal entry.
  const wanted = query.split(/\s[>›→]\s/).at(-1) ?? query;
  const phrase = cleanName(wanted, ...DEFINITION_TYPES.map(({ type }) => type)).toUpperCase();
  if (!phrase)
    throw new GatewayError('INVALID_INPUT', 'The query is empty. Give a part of a name, description or label.');

  const indexOf = (type: DefinitionType, text = ''): Promise<NameIndex | undefined> => {
    const reading = nameIndex(environment, type, { text });
    return only ? reading : environment.reader.optional(`Type ${type.type}`, reading);
  };

  const searching = (only ? [only] : visibleTypes(environment)).map(async (type) => {
    const words = wordsFor(type, phrase);
    const index = await indexOf(type, narrowingText(type, words));
    return index ? [{ type: type.type, index, words }] : [];
  });
  const searched = (await Promise.all(searching)).flat();
  const { results, counts } = await search(searched, ...range);
  const total = [...counts.values()].reduce((sum, count) => sum + count, 0);
  const countByType =
    total > results.length && !only && Object.fromEntries([...counts].filter(([, count]) => count > 0));
  if (total > 0) return { total, ...(countByType && { countByType }), results };

  const suggesting = (only ? [only] : SUGGESTED_TYPES).map(async (type) => {
    const index = await indexOf(type);
    const similar = (await index?.closestTo(wordsFor(type, phrase).join('_'), CLOSEST_OF_EACH_TYPE)) ?? [];
    return similar.map((name) => `${type.type} ${name}`);
  });
  return { total, results, ...compact({ closest: (await Promise.all(suggesting)).flat() }) };
}

/** A text that every match has, for the database to narrow by where no index may be kept. */
function narrowingText(type: DefinitionType, words: readonly string[]): string {
  // Labels are read apart from names, and each may hold a different word.
  if ('labels' in type && words.length > 1) return '';
  // Databases differ in the upper case of letters beyond ASCII.
  return longestWord(words.flatMap((word) => word.split(/[^!-~]+/)));
}

/** A record is found by its table's name too. */
function wordsFor({ type }: DefinitionType, phrase: string): string[] {
  return (type === 'record' ? phrase.replace(TABLE_NAME, '$1') : phrase).split(/\s+/);
}

async function byFields(environment: EnvironmentAccess, query: string, range: Range, type = 'record'): Promise<Answer> {
  const typed = query.split(/[\s,;+&]+/).filter((word) => word && word.toUpperCase() !== 'AND');
  if (type !== 'record' || typed.length === 0 || typed.length > MAX_FIELDS) {
    throw new GatewayError('INVALID_INPUT', `by=fields finds records only, and takes 1 to ${MAX_FIELDS} field names.`);
  }
  const { reader } = environment;
  const fields = (await Promise.all(typed.map((word) => fieldType.resolve(reader, word)))).flat();
  const holders = await recordsWithAllFields(reader, fields);
  if (holders.length === 0) {
    const defined = new Set((await fieldType.load(reader, fields)).map(({ name }) => name));
    const unknown = fields.find((field) => !defined.has(field));
    if (unknown !== undefined) throw await notFound(environment, fieldType, unknown);
  }
  const results = tablesFirst(holders)
    .slice(...range)
    .map(({ name, description, type: code }) =>
      compact({ type, name, description, recordType: decode(RECORD_TYPES, code) }, 'type'),
    );
  return { total: holders.length, results };
}

import * as z from 'zod';
import { GUARD_STATEMENTS } from '../guard/catalogue/statements.ts';
import { compact } from '../peopletools/definitions/compact.ts';
import { fieldType, loadFields } from '../peopletools/definitions/field/field.ts';
import { translatesToday } from '../peopletools/definitions/field/translates.ts';
import {
  HOLDER_STATEMENTS,
  type Holder,
  recordsWithFields,
  tablesFirst,
} from '../peopletools/definitions/record/holders.ts';
import { RECORD_TYPES } from '../peopletools/definitions/record/record-types.ts';
import { decode } from '../peopletools/definitions/codes.ts';
import { groupBy } from '../peopletools/definitions/rows.ts';
import { notFound, resolveName } from './definitions/find-definition.ts';
import { withShortTexts } from './definitions/long-text.ts';
import { commonProperties, names, optionalFlag, optionalText, typedNameSchema } from './definitions/schemas.ts';
import { fieldQueryRules } from './query-rules.ts';
import { defineTool } from './tool.ts';

/** A field such as EMPLID is in thousands of records, which would crowd out what was asked. */
const RECORDS_SHOWN = 50;
const PROMPT_TABLES_SHOWN = 10;

const translatesSchema = z
  .array(
    z.object({
      value: z.string(),
      longName: optionalText,
      shortName: optionalText,
      effective: optionalText,
      status: optionalText,
    }),
  )
  .optional();

export const describeField = defineTool({
  name: 'describe_field',
  title: 'Describe a field',
  description:
    'A field: type, length, labels, what its codes mean today (translate values), the prompt tables that validate ' +
    'it, and the records that hold it. For every use, in pages and code too, call find_references.',
  input: z.object({ field: typedNameSchema.describe('Such as EMPL_STATUS.') }),
  output: z.looseObject({
    field: z.string(),
    type: z.string(),
    length: z.int().optional(),
    decimals: z.int().optional(),
    format: optionalText,
    ...commonProperties,
    masked: optionalFlag.describe('run_select masks it in every record.'),
    maskedIn: names.optional().describe('The records in which run_select masks it.'),
    labels: z
      .array(z.object({ name: z.string(), longName: optionalText, shortName: optionalText, default: optionalFlag }))
      .optional(),
    translates: translatesSchema.describe('The values in force today.'),
    inactiveTranslates: translatesSchema.describe('No longer offered, but old rows can hold them.'),
    futureTranslates: translatesSchema,
    recordCount: z.int().optional(),
    promptTables: names.optional().describe(`The ${PROMPT_TABLES_SHOWN} most used.`),
    records: z
      .array(z.object({ name: z.string(), recordType: z.string(), key: optionalFlag, subrecord: optionalText }))
      .optional()
      .describe('Tables first.'),
  }),
  right: 'metadata',
  statements: [...fieldType.statements, ...HOLDER_STATEMENTS, ...GUARD_STATEMENTS],
  cacheable: true,
  example: { field: 'EMPL_STATUS' },

  async run({ field: typed }, context) {
    const { environment } = context;
    const { reader } = environment;
    const name = await resolveName(environment, fieldType, typed);
    const [{ fields, rows, translates }, holders] = await Promise.all([
      loadFields(reader, [name]),
      reader.optional('The records that hold it', recordsWithFields(reader, [name])),
    ]);
    if (!fields[0] || !rows[0]) throw await notFound(environment, fieldType, name);
    const rules = await reader.optional('What run_select masks', fieldQueryRules(environment, rows[0], holders));

    const { name: _name, unread: _unread, translates: _history, ...properties } = fields[0];
    const today = translatesToday(translates);
    if (holders && holders.length > RECORDS_SHOWN) {
      context.truncate();
      reader.notCovered.add(`Records after the first ${RECORDS_SHOWN}. find_references lists them all.`);
    }
    return {
      field: name,
      ...withShortTexts(properties, 'field', context),
      recordCount: holders?.length,
      ...compact({
        ...rules,
        translates: today.inForce,
        inactiveTranslates: today.inactive,
        futureTranslates: today.future,
        promptTables: commonestPromptTables(holders ?? []),
        records: tablesFirst(holders ?? [])
          .slice(0, RECORDS_SHOWN)
          .map(({ name: record, type, isKey, through }) =>
            compact(
              { name: record, recordType: decode(RECORD_TYPES, type), key: isKey === 1, subrecord: through },
              'recordType',
            ),
          ),
      }),
    };
  },
});

function commonestPromptTables(holders: readonly Holder[]): string[] {
  const tables = holders.map((row) => row.promptTable).filter((name) => name && !name.startsWith('%'));
  return [...groupBy(tables.sort(), (name) => name)]
    .sort(([, left], [, right]) => right.length - left.length)
    .slice(0, PROMPT_TABLES_SHOWN)
    .map(([name]) => name);
}

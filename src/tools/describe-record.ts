import * as z from 'zod';
import { GUARD_STATEMENTS } from '../guard/catalogue/statements.ts';
import { compact } from '../peopletools/definitions/compact.ts';
import { PLACEMENT_STATEMENTS, pagesShowing } from '../peopletools/definitions/page/placement.ts';
import { currentRowOf } from '../peopletools/definitions/record/current-row.ts';
import { recordType } from '../peopletools/definitions/record/record.ts';
import { recordNamesIn, recordsNamed } from '../peopletools/definitions/record/resolve.ts';
import { notFound, onlyMeaning } from './definitions/find-definition.ts';
import { withShortTexts } from './definitions/long-text.ts';
import { commonProperties, names, optionalFlag, optionalText } from './definitions/schemas.ts';
import { loadAhead, recordQueryRules } from './query-rules.ts';
import { defineTool } from './tool.ts';

const PADDING = "[\\s\u200b'`‘’“”]{0,40}";

function quotableName(length: number): string {
  return String.raw`(?:"|\[)?[\w#$]{1,${length}}(?:"|\])?`;
}

/** A name of up to 18 characters, which may follow a database, an owner or `Record.`. */
const RECORD_OR_TABLE = new RegExp(`^${PADDING}(?:${quotableName(128)}\\.){0,2}${quotableName(18)}${PADDING}$`);

const fieldSchema = z.looseObject({
  name: z.string(),
  type: z.string(),
  length: z.int().optional(),
  decimals: z.int().optional(),
  label: optionalText,
  key: optionalFlag,
  required: optionalFlag,
  promptTable: optionalText.describe('One that starts with % is chosen at run time.'),
  default: optionalText,
  defaultFrom: optionalText.describe('RECORD.FIELD that gives the default.'),
  subrecord: optionalText.describe('The subrecord that it comes from.'),
  use: names.optional().describe('Its other uses and edits.'),
});

const indexSchema = z.looseObject({
  name: z.string(),
  type: optionalText,
  fields: names,
  unique: optionalFlag,
  inactive: optionalFlag,
  platforms: names.describe('Where it is built.'),
});

export const describeRecord = defineTool({
  name: 'describe_record',
  title: 'Describe a record',
  description:
    'A record (table or view): SQL table name, keys, fields in order with subrecords expanded, prompt tables, ' +
    'indexes, pages, the current-row condition if effective-dated, and what run_select may read. Call it before ' +
    "writing SQL. For a view's SQL use get_sql.",
  input: z.object({
    record: z
      .string()
      .regex(RECORD_OR_TABLE, 'Give a record name (up to 15 letters, digits or _) or its table name (up to 18).')
      .describe('Record or table name: JOB or PS_JOB.'),
    include_pages: z.boolean().default(true),
  }),
  output: z.looseObject({
    record: z.string(),
    recordType: z.string(),
    sqlTable: optionalText.describe('Absent for a kind of record that is not built in the database.'),
    ...commonProperties,
    parentRecord: optionalText,
    keys: names,
    currentRow: optionalText.describe('A WHERE condition, for the table under the alias A.'),
    currentRowNote: optionalText,
    queryable: optionalFlag.describe('You may read it with run_select.'),
    notQueryableBecause: optionalText,
    maskedFields: names.optional(),
    fields: z.array(fieldSchema),
    subrecords: names,
    indexes: z.array(indexSchema),
    pages: names.optional().describe('Pages that show it, themselves or through a subpage or secondary page.'),
  }),
  right: 'metadata',
  statements: [...recordType.statements, ...PLACEMENT_STATEMENTS, ...GUARD_STATEMENTS],
  cacheable: true,
  repeated: ['keys'],
  example: { record: 'DEPT_TBL' },

  async run({ record: typed, include_pages }, context) {
    const { environment } = context;
    const { reader } = environment;
    const { name: asTyped, unprefixed } = recordNamesIn(typed);
    const ahead = loadAhead(environment, [`PS_${unprefixed}`, asTyped]);
    const meanings = await recordsNamed(reader, typed);
    const meant = await onlyMeaning(environment, recordType, unprefixed, meanings);
    const { name } = meant;
    const [[record], pages, rules] = await Promise.all([
      recordType.load(reader, [name]),
      include_pages ? reader.optional('The pages that use it', pagesShowing(reader, [name])) : undefined,
      reader.optional(
        'What run_select allows',
        ahead.then((catalogue) => recordQueryRules(environment, meant, catalogue)),
      ),
    ]);
    if (!record) throw await notFound(environment, recordType, name);

    const { name: _name, unread: _unread, fields, subrecords = [], indexes = [], ...properties } = record;
    return {
      record: name,
      ...withShortTexts(properties, 'record', context),
      keys: fields.filter((field) => field.key).map((field) => field.name),
      ...currentRowOf(record),
      queryable: rules?.queryable,
      ...compact({ notQueryableBecause: rules?.reason, maskedFields: rules?.maskedFields }),
      fields: fields.map((field) => ({ ...field, labelId: undefined })),
      subrecords,
      indexes,
      pages,
    };
  },
});

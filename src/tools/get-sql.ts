import * as z from 'zod';
import { GatewayError } from '../errors.ts';
import { compact } from '../peopletools/definitions/compact.ts';
import { sql, sqlDescriptions, sqlKind } from '../peopletools/definitions/sql/sql.ts';
import { sqlKey } from '../peopletools/definitions/sql/sql-key.ts';
import { readSql } from '../peopletools/definitions/sql/stored-sql.ts';
import { preferPlain, sqlTyped } from '../peopletools/definitions/sql/typed-sql.ts';
import { cleanName } from '../peopletools/definitions/typed-name.ts';
import { labelsBeside, variantInForce, variantLabel } from '../peopletools/definitions/variants.ts';
import { redact } from '../peopletools/source/redact.ts';
import { changeSchema } from './definitions/change-schema.ts';
import { notFound, onlyMeaning } from './definitions/find-definition.ts';
import { variantInput, variantTyped } from './definitions/typed-variant.ts';
import { sourcePage, sourcePageSchema } from './source-page.ts';
import { defineTool } from './tool.ts';

export const getSql = defineTool({
  name: 'get_sql',
  title: 'Get SQL',
  description:
    "Text of a SQL object, a view or an App Engine step, in pages: the variant in force on this database's platform " +
    'today, with the others named. Meta-SQL such as %Bind is left as written.',
  input: z.object({
    name: z.string().min(1).max(100).describe("SQL ID, a view's record, or PROGRAM.SECTION.STEP"),
    variant: variantInput,
    line: z.int().min(1).optional().describe('Start at this line'),
  }),
  output: sourcePageSchema.partial().extend({
    name: z.string(),
    kind: z.string(),
    description: z.string().optional(),
    lastChanged: changeSchema.optional(),
    variant: z.string().optional().describe('Market, platform and date. Left out where there is only the usual one.'),
    otherVariants: z.array(z.string()).optional(),
    sameId: z.array(z.string()).optional().describe('SQL of other kinds that has the same ID.'),
    noStoredSource: z.literal(true).optional(),
  }),
  right: 'metadata',
  statements: sql.statements,
  cacheable: true,
  example: { environment: 'HRDEV', name: 'JOB_CURR_VW' },

  async run(input, context) {
    const { environment } = context;
    const { reader } = environment;
    const namesakes = await sqlTyped(reader, input.name);
    const name = await onlyMeaning(environment, sql, cleanName(input.name), preferPlain(namesakes, input.name));
    const keys = [sqlKey(name)];
    const [[stored], descriptions] = await Promise.all([readSql(reader, keys), sqlDescriptions(reader, keys)]);
    if (!stored) throw await notFound(environment, sql, name);

    const { key, lastChanged, variants } = stored;
    const chosen = input.variant
      ? variantTyped(variants, input.variant, name)
      : variantInForce(variants, reader.vendor);
    const about = compact(
      {
        name,
        kind: sqlKind(key),
        description: descriptions?.get(name)?.description,
        lastChanged,
        ...labelsBeside(chosen, variants),
        sameId: namesakes.filter((other) => other !== name),
      },
      'kind',
    );
    if (chosen) return { ...about, ...sourcePage(redact(chosen.stored), context, about, { line: input.line }) };
    if (variants.length > 0) {
      const labels = variants.map((variant) => `"${variantLabel(variant)}"`).join(', ');
      throw new GatewayError(
        'NOT_FOUND',
        `SQL ${name} has no variant in force on this platform today. Pass one of these as variant: ${labels}.`,
      );
    }
    reader.notCovered.add(`The text of ${name}: the definition exists, but no text is stored with it.`);
    return { ...about, noStoredSource: true as const };
  },
});

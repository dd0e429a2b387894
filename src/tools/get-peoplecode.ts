import * as z from 'zod';
import { GatewayError } from '../errors.ts';
import { type PeopleCodeDefinition, peoplecode } from '../peopletools/definitions/peoplecode/peoplecode.ts';
import { programsTyped } from '../peopletools/definitions/peoplecode/typed-program.ts';
import { cleanName } from '../peopletools/definitions/typed-name.ts';
import { type Routine, routinesIn } from '../peopletools/source/peoplecode-syntax.ts';
import type { Reader } from '../peopletools/sql/reader.ts';
import { changeSchema } from './definitions/change-schema.ts';
import { notFound } from './definitions/find-definition.ts';
import { sourcePage, sourcePageSchema } from './source-page.ts';
import { defineTool } from './tool.ts';

const ROUTINES_SHOWN = 120;

export const getPeopleCode = defineTool({
  name: 'get_peoplecode',
  title: 'Get PeopleCode',
  description:
    'Source of one PeopleCode program, in pages, and who last changed it. A partial name (a record, component, ' +
    'package or App Engine) lists the programs under it. To find code by its text, use search_code.',
  input: z.object({
    program: z
      .string()
      .min(1)
      .max(400)
      .describe(
        'RECORD.FIELD.Event, PAGE.Activate, COMPONENT.GBL[.RECORD[.FIELD]].Event, AE.SECTION.STEP or PKG:Sub:Class',
      ),
    function: z.string().min(1).max(200).optional().describe('Only this function or method; program may be partial'),
    line: z.int().min(1).optional().describe('Start at this line'),
  }),
  output: sourcePageSchema.partial().extend({
    program: z.string().optional(),
    kind: z.string().optional(),
    lastChanged: changeSchema.optional(),
    function: z.string().optional(),
    functions: z
      .array(z.object({ name: z.string(), line: z.int() }))
      .optional()
      .describe('On the first page of a long program: its functions and methods.'),
    functionCount: z.int().optional().describe('Given if `functions` has only the first of them.'),
    noStoredSource: z.literal(true).optional(),
    refersTo: z.array(z.string()).optional().describe('Of a program with no stored source: what it is known to name.'),
    programs: z
      .array(z.object({ name: z.string(), kind: z.string(), lastChanged: changeSchema.optional() }))
      .optional()
      .describe('For a partial name.'),
  }),
  right: 'metadata',
  statements: peoplecode.statements,
  cacheable: true,
  example: { environment: 'HRDEV', program: 'JOB.DEPTID.FieldChange' },

  async run(input, context) {
    const { environment } = context;
    const { reader } = environment;
    const { meant, under } = await programsTyped(reader, input.program);
    const isPartial = meant.length !== 1 && under.length > 0;
    if (isPartial && !input.function) return listOf(under);
    const names = (isPartial ? under : meant).map(({ name }) => name);
    const loaded = await peoplecode.load(reader, names);
    const [definition, ...others] = isPartial && input.function ? defining(input.function, loaded, reader) : loaded;
    if (definition && isPartial && others.length > 0) return listOf([definition, ...others]);
    if (!definition) throw await notFound(environment, peoplecode, cleanName(input.program));

    const { name: program, kind, lastChanged, source, refersTo } = definition;
    if (!source) {
      reader.notCovered.add(
        `The source of ${program}: the program exists, but only in compiled form. Saving it in Application Designer stores its text.`,
      );
      return { program, kind, lastChanged, noStoredSource: true as const, refersTo };
    }
    if (input.function) {
      const { name, line, endLine } = routineNamed(input.function, program, source);
      const about = { program, kind, lastChanged, function: name };
      const from = Math.min(Math.max(line, input.line ?? line), endLine);
      return { ...about, ...sourcePage(source, context, about, { line: from, endLine }) };
    }
    const isLong = source.length > environment.config.limits.maxResultBytes / 2;
    const about = { program, kind, lastChanged, ...(isLong && !context.resumeAt && !input.line && outline(source)) };
    return { ...about, ...sourcePage(source, context, about, { line: input.line }) };
  },
});

type Listed = Pick<PeopleCodeDefinition, 'name' | 'kind' | 'lastChanged'>;

function listOf(programs: readonly Listed[]): { programs: Listed[] } {
  return { programs: programs.map(({ name, kind, lastChanged }) => ({ name, kind, lastChanged })) };
}

/** Those of the programs that define a function or method. It throws if there is none. */
function defining(typed: string, programs: readonly PeopleCodeDefinition[], reader: Reader): PeopleCodeDefinition[] {
  const found = programs.filter(({ source = '' }) => routinesIn(source).some(isNamed(typed)));
  const unsearched = programs.filter(({ source }) => !source).length;
  const gap = unsearched > 0 ? `${unsearched} of the ${programs.length} programs: no stored source to look in. ` : '';
  if (found.length === 0) {
    throw new GatewayError(
      'NOT_FOUND',
      `No program under that name defines ${routineName(typed)}. ${gap}search_code finds where it is defined.`,
    );
  }
  if (gap) reader.notCovered.add(gap.trimEnd());
  return found;
}

function routineName(typed: string): string {
  return cleanName(typed).replace(/^(function|method)\s+|\s?\(.*/gis, '');
}

function isNamed(typed: string): (routine: Routine) => boolean {
  const wanted = routineName(typed).toUpperCase();
  return ({ name }) => name.toUpperCase() === wanted;
}

function outline(source: string): { functions?: { name: string; line: number }[]; functionCount?: number } {
  const routines = routinesIn(source);
  return {
    functions:
      routines.length > 0 ? routines.slice(0, ROUTINES_SHOWN).map(({ name, line }) => ({ name, line })) : undefined,
    functionCount: routines.length > ROUTINES_SHOWN ? routines.length : undefined,
  };
}

/** A property's getter and setter share a name, and are given together. */
function routineNamed(typed: string, program: string, source: string): Routine {
  const routines = routinesIn(source);
  const found = routines.filter(isNamed(typed));
  if (found[0]) return { ...found[0], endLine: Math.max(...found.map(({ endLine }) => endLine)) };
  const names = routines.slice(0, ROUTINES_SHOWN).map(({ name }) => name);
  const known =
    names.length > 0 ? `It defines ${names.join(', ')}${routines.length > names.length ? ' and more' : ''}.` : '';
  throw new GatewayError(
    'NOT_FOUND',
    `${program} defines no function or method ${routineName(typed)}. ${known || 'It defines none.'} search_code finds where one is defined.`,
  );
}

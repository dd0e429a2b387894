import * as z from 'zod';
import { GatewayError } from '../errors.ts';
import { appEngine } from '../peopletools/definitions/app-engine/app-engine.ts';
import { readAppEngines, type Section } from '../peopletools/definitions/app-engine/read-programs.ts';
import { inRunOrder, type SectionChoice } from '../peopletools/definitions/app-engine/run-order.ts';
import type { Action } from '../peopletools/definitions/app-engine/steps.ts';
import { compact } from '../peopletools/definitions/compact.ts';
import { peoplecode } from '../peopletools/definitions/peoplecode/peoplecode.ts';
import { sql } from '../peopletools/definitions/sql/sql.ts';
import { cleanName } from '../peopletools/definitions/typed-name.ts';
import { labelsBeside } from '../peopletools/definitions/variants.ts';
import { snippetOf } from '../peopletools/source/matches.ts';
import { changeSchema } from './definitions/change-schema.ts';
import { notFound, resolveName } from './definitions/find-definition.ts';
import { mayRead } from './definitions/type-access.ts';
import { variantInput, variantTyped } from './definitions/typed-variant.ts';
import { defineTool, type EnvironmentAccess } from './tool.ts';

const PREVIEW_LENGTH = 300;
const SECTION_PREVIEW_LENGTH = 1200;
const COMMENTS_LENGTH = 2000;

const words = z.string().optional();
const flag = z.boolean().optional();

const actionSchema = z.object({
  type: z.string(),
  description: words,
  sql: words.describe('The name for get_sql.'),
  peoplecode: words.describe('The name for get_peoplecode.'),
  preview: words.describe('The start of its text, on one line.'),
  noStoredSource: flag,
  calls: words.describe('PROGRAM.SECTION'),
  dynamic: flag.describe('The state record names the section at run time.'),
  message: words,
  parameters: words,
  onNoRows: words,
  onReturn: words,
  selectType: words,
  reuse: words,
});

export const describeAppEngine = defineTool({
  name: 'describe_app_engine',
  title: 'Describe an App Engine program',
  description:
    'What an App Engine program does: its sections from MAIN in the order they are called, each step and action in ' +
    'run order with the start of its SQL or PeopleCode, calls, state records and temporary tables.',
  input: z.object({
    program: z.string().min(1).max(60),
    section: z.string().min(1).max(30).optional().describe('Only this section, with more of its text'),
    variant: variantInput,
  }),
  output: z.object({
    program: z.string(),
    description: words,
    comments: words,
    lastChanged: changeSchema.optional(),
    programType: words,
    library: flag,
    restartDisabled: flag,
    messageSet: z.int().optional(),
    temporaryTableInstances: z.int().optional(),
    stateRecords: z.array(z.object({ name: z.string(), default: flag })),
    temporaryTables: z.array(z.string()).optional(),
    sections: z.array(
      z.object({
        name: z.string(),
        description: words,
        inactive: flag,
        public: flag,
        type: words,
        autoCommit: words,
        variant: words.describe('Market, platform and date of the steps shown.'),
        otherVariants: z.array(z.string()).optional(),
        notInForce: flag.describe('No variant is for this platform and today, so no steps are shown.'),
      }),
    ),
    steps: z.array(
      z.object({
        section: z.string(),
        name: z.string(),
        description: words,
        inactive: flag,
        onError: words,
        commit: words,
        commitEvery: z.int().optional(),
        actions: z.array(actionSchema),
      }),
    ),
  }),
  right: 'metadata',
  statements: appEngine.statements,
  cacheable: true,
  example: { environment: 'HRDEV', program: 'ZZ_BADGE_EXP' },

  async run(input, { environment }) {
    const name = await resolveName(environment, appEngine, input.program);
    const [program] = await readAppEngines(environment.reader, [name]);
    if (!program) throw await notFound(environment, appEngine, name);

    const choices = narrowed(inRunOrder(program, environment.reader.vendor), name, input);
    const length = input.section ? SECTION_PREVIEW_LENGTH : PREVIEW_LENGTH;
    const { settings, stateRecords, temporaryTables } = program;
    return {
      program: name,
      ...settings,
      comments: settings.comments && snippetOf(settings.comments, 0, COMMENTS_LENGTH),
      stateRecords,
      temporaryTables,
      sections: choices.map(summaryOf),
      steps: choices.flatMap(({ name: section, chosen }) =>
        (chosen?.steps ?? []).map((step) => ({
          section,
          ...step,
          actions: step.actions.map((action) => withPreview(action, length, environment)),
        })),
      ),
    };
  },
});

function narrowed(
  choices: SectionChoice[],
  program: string,
  input: { section?: string; variant?: string },
): SectionChoice[] {
  if (!input.section) {
    if (!input.variant) return choices;
    throw new GatewayError('INVALID_INPUT', 'A variant belongs to one section. Give section too.');
  }
  const typed = cleanName(input.section, program);
  const choice =
    choices.find(({ name }) => name === typed) ??
    choices.find(({ name }) => name.toUpperCase() === typed.toUpperCase());
  if (!choice) {
    const names = choices.map(({ name }) => name).join(', ');
    throw new GatewayError(
      'NOT_FOUND',
      `${program} has no section ${typed}. Its sections: ${snippetOf(names, 0, 2000)}.`,
    );
  }
  return [input.variant ? { ...choice, chosen: variantTyped(choice.variants, input.variant, choice.name) } : choice];
}

function summaryOf({ name, chosen, variants }: SectionChoice): Section['settings'] & { name: string } {
  return compact({
    name,
    ...chosen?.settings,
    ...labelsBeside(chosen, variants),
    notInForce: !chosen,
  });
}

function withPreview(
  { source, ...action }: Action,
  length: number,
  environment: EnvironmentAccess,
): z.input<typeof actionSchema> {
  if (!(action.sql ?? action.peoplecode) || !mayRead(environment, action.sql ? sql : peoplecode)) return action;
  return source
    ? { ...action, preview: snippetOf(source.replace(/\s+/g, ' '), 0, length) }
    : { ...action, noStoredSource: true };
}

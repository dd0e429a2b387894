import * as z from 'zod';
import { VENDORS } from '../../db/registry.ts';

const NAME = '[A-Za-z*][\\w$#*]*';

const DEFAULT_PLAN_COSTS = Object.values(VENDORS)
  .map(({ defaultPlanCost, title }) => `${defaultPlanCost} on ${title}`)
  .join(' and ');

const table = z
  .string()
  .trim()
  .regex(new RegExp(`^${NAME}$`), 'must be a table name without its owner, such as PS_JOB or PS_DEPT_*')
  .toUpperCase();

const field = z
  .string()
  .trim()
  .regex(new RegExp(`^(${NAME}\\.)?${NAME}$`), 'must be FIELD or RECORD.FIELD')
  .toUpperCase();

const releasedView = z.strictObject({
  view: table,
  textHash: z.string().min(1).describe('As the check command shows it. The release lapses when the text changes.'),
  mask: z.array(field).describe("The view's fields that hold anything sensitive."),
});

export const runSelectSchema = z.strictObject({
  allow: z.array(table).default([]).describe('Tables that may be queried. * matches any text.'),
  presets: z
    .array(z.enum(['process-scheduler']))
    .default([])
    .describe('Ready lists of tables, added to allow.'),
  mask: z.array(field).default([]).describe('FIELD or RECORD.FIELD, added to the built-in list. * matches any text.'),
  releasedViews: z.array(releasedView).default([]).describe('Blocked views that an administrator has reviewed.'),
  confirmAbove: z
    .strictObject({
      planCost: z
        .number()
        .positive()
        .optional()
        .describe(`The optimizer's cost. The default is ${DEFAULT_PLAN_COSTS}.`),
      rows: z.int().positive().default(5_000_000).describe('Rows to work through, where there is no plan.'),
    })
    .prefault({})
    .describe('The person is asked before a query that is estimated above this.'),
});

export type RunSelectConfig = z.output<typeof runSelectSchema>;

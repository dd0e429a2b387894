import * as z from 'zod';
import { GatewayError } from '../errors.ts';
import { choiceTyped } from '../pasted.ts';
import { COMPONENT_ACCESS_STATEMENTS, componentAccess } from '../peopletools/access/component-access.ts';
import {
  ADMINISTRATOR,
  type Explanation,
  explainHolder,
  explainResource,
  explainVerdict,
} from '../peopletools/access/explain.ts';
import type { Resource } from '../peopletools/access/grant.ts';
import { findHolder, type Holder } from '../peopletools/access/holder.ts';
import { MEMBERSHIP_STATEMENTS, usersNamed } from '../peopletools/access/membership.ts';
import { PROCESS_ACCESS_STATEMENTS, processAccess } from '../peopletools/access/process-access.ts';
import { QUERY_ACCESS_STATEMENTS, queryAccess } from '../peopletools/access/query-access.ts';
import { compact } from '../peopletools/definitions/compact.ts';
import { componentType } from '../peopletools/definitions/component/component.ts';
import type { DefinitionType } from '../peopletools/definitions/definition-type.ts';
import { pageType } from '../peopletools/definitions/page/page.ts';
import { PAGE_ACTIONS, permissionListType } from '../peopletools/definitions/permission-list.ts';
import { processType } from '../peopletools/definitions/process.ts';
import { recordType } from '../peopletools/definitions/record/record.ts';
import { roleType } from '../peopletools/definitions/role.ts';
import { cleanName } from '../peopletools/definitions/typed-name.ts';
import type { Reader } from '../peopletools/sql/reader.ts';
import { countBy } from './definitions/counts.ts';
import { findDefinition } from './definitions/find-definition.ts';
import { defineTool, type EnvironmentAccess } from './tool.ts';

const NAMED_TYPES = [roleType, permissionListType, componentType, pageType, processType, recordType];

const name = z.string().max(100).optional();
const input = z.object({
  user: name,
  role: name,
  permission_list: name,
  component: name,
  page: name,
  process: name,
  record: name.describe('Access to it in PS Query.'),
  action: z.enum(Object.values(PAGE_ACTIONS)).optional(),
});

const chains = z.array(
  z.object({
    roles: z.array(z.string()).describe('Those that hold the permission list.'),
    permissionList: z.string(),
    via: z.string(),
    component: z.string().optional(),
    pages: z.array(z.string()).optional(),
    actions: z.array(z.string()).optional(),
    displayOnly: z.boolean().optional(),
  }),
);

export const explainAccess = defineTool({
  name: 'explain_access',
  title: 'Explain access',
  description:
    'PeopleSoft security, from user to role to permission list to page. Name who (user, role, permission_list), what ' +
    '(component, page, process or record) or both: who has it, what they hold, or why not.',
  input,
  output: z.object({
    allowed: z.boolean().optional().describe('Given when both who and what were named.'),
    missingLink: z.string().optional(),
    remarks: z.array(z.string()).optional(),
    counts: z.object({
      grants: z.int(),
      users: z.int(),
      lockedUsers: z.int(),
      usersByAction: z.record(z.string(), z.int()).optional(),
    }),
    roles: z.array(z.object({ name: z.string(), permissionLists: z.array(z.string()) })).optional(),
    grants: chains,
    wouldGrant: chains.optional().describe('How others get it.'),
    users: z.array(
      z.object({
        user: z.string(),
        roles: z.array(z.string()).describe('Those that bear on the question.'),
        actions: z.array(z.string()).optional(),
        displayOnly: z.boolean().optional(),
        locked: z.boolean().optional(),
      }),
    ),
  }),
  right: 'security',
  statements: [
    ...MEMBERSHIP_STATEMENTS,
    ...COMPONENT_ACCESS_STATEMENTS,
    ...PROCESS_ACCESS_STATEMENTS,
    ...QUERY_ACCESS_STATEMENTS,
    ...NAMED_TYPES.flatMap((type) => type.statements),
  ],
  heavy: true,
  separate: true,
  repeated: ['remarks'],
  example: { environment: 'HRDEV', component: 'JOB_DATA', action: 'Correction' },

  async run(args, context) {
    const { reader } = context.environment;
    // Security is about named definitions, so its right is enough to look their names up.
    const environment = { ...context.environment, rights: new Set(['metadata', 'security'] as const) };
    const [user, role, permissionList, resource] = await Promise.all([
      args.user ? findUser(environment, args.user) : undefined,
      findRole(environment, args.role),
      storedName(environment, permissionListType, args.permission_list),
      findResource(environment, args),
    ]);
    const holder = await findHolder(reader, { user, role, permissionList });
    const { allowed, missingLink, remarks, truncated, ...lists } = await explain(reader, holder, resource, args.action);
    const { grants, users } = lists;
    if (truncated) context.truncate();
    reader.notCovered.add(
      'Row-level security, sign-on times, role status, and PeopleCode that hides or refuses things.',
    );
    const actions = users.flatMap((each) => each.actions ?? []);
    const counts = {
      grants: grants.length,
      users: users.length,
      lockedUsers: users.filter(({ locked }) => locked).length,
      usersByAction: actions.length > 0 ? countBy(actions, String) : undefined,
    };
    return { allowed, ...compact({ missingLink, remarks }), counts, ...lists };
  },
});

function explain(reader: Reader, holder?: Holder, resource?: Resource, action?: string): Promise<Explanation> {
  if (holder && resource) return explainVerdict(reader, resource, holder, action);
  if (holder) return explainHolder(reader, holder, action);
  if (resource) return explainResource(reader, resource, action);
  const names = NAMED_TYPES.map(({ type }) => type);
  throw new GatewayError('INVALID_INPUT', `Give at least one of user, ${names.join(', ')}.`);
}

async function findResource(
  environment: EnvironmentAccess,
  args: z.output<typeof input>,
): Promise<Resource | undefined> {
  const { reader } = environment;
  if ([args.component || args.page, args.process, args.record].filter(Boolean).length > 1) {
    throw new GatewayError('INVALID_INPUT', 'Ask about a component or page, a process, or a record: one at a time.');
  }
  if (args.action && (args.process || args.record)) {
    throw new GatewayError('INVALID_INPUT', 'Only components and pages have actions. Leave out action.');
  }
  if (args.process) return processAccess(reader, await findDefinition(environment, processType, args.process));
  const [record, component, page] = await Promise.all([
    storedName(environment, recordType, args.record),
    storedName(environment, componentType, args.component),
    storedName(environment, pageType, args.page),
  ]);
  if (record) return queryAccess(reader, record);
  return component || page ? componentAccess(reader, { component, page }) : undefined;
}

async function storedName(
  environment: EnvironmentAccess,
  type: DefinitionType,
  typed?: string,
): Promise<string | undefined> {
  return typed ? (await findDefinition(environment, type, typed)).name : undefined;
}

/** The administrator role is built in, and need not be stored as other roles are. */
async function findRole(environment: EnvironmentAccess, typed = ''): Promise<string | undefined> {
  return choiceTyped(typed, [ADMINISTRATOR.role]) ?? storedName(environment, roleType, typed);
}

async function findUser({ reader }: EnvironmentAccess, typed: string): Promise<string> {
  const wanted = cleanName(typed);
  const [user, ...others] = await usersNamed(reader, wanted);
  if (user === undefined) {
    throw new GatewayError('NOT_FOUND', `User ${wanted} doesn't exist. Give the PeopleSoft user ID (OPRID).`);
  }
  if (others.length === 0) return user;
  throw new GatewayError(
    'INVALID_INPUT',
    `User ${wanted} can mean ${[user, ...others].join(', ')}. Give one of these.`,
  );
}

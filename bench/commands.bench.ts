// The commands, from start to exit, and the console's API, on a database of delivered size.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Response } from 'express';
import { SealedCookie } from '../src/console/sealed-cookie.ts';
import { startStandIn } from '../test/support/stand-ins/stand-in.ts';
import { enterpriseDatabase } from './enterprise/database.ts';
import { report } from './report.ts';
import { benchmark } from './support/benchmark.ts';
import { BUILT_CLI, environmentOn, SERVER, startDeployment } from './support/gateway.ts';
import { elapsedMs, repeat } from './support/measure.ts';
import { recordCalls } from './support/record-calls.ts';
import { subjectsIn } from './support/subjects.ts';

const AUDITED_CALLS = 50_000;
const AUDIT_PATHS = ['events', 'own-calls', 'activity', 'refusals', 'tables', 'last-use', 'verification', 'export'];

/** The cookie that a browser has after signing in. */
function sessionCookie(): string {
  const pairs: string[] = [];
  const response = {
    req: { headers: {} },
    cookie: (name: string, value: string) => pairs.push(`${name}=${value}`),
    clearCookie() {},
  } as unknown as Response;
  const options = { sameSite: 'strict', publicUrl: new URL(SERVER.publicUrl), secrets: [SERVER.secret] } as const;
  new SealedCookie('aips-session', options).write(response, { subject: 'browser', groups: ['bench'], roles: [] }, 3600);
  return pairs.join('; ');
}

await benchmark(async (teardown) => {
  const file = enterpriseDatabase();
  const oracle = await startStandIn('oracle', file);
  teardown.add(() => oracle.close());
  const environments = { HCM: environmentOn(file), ORACLE: environmentOn(oracle.database) };
  const gateway = await (await startDeployment(teardown)).serve(environments);
  const component = subjectsIn(file).find(({ type }) => type === 'component')?.largest;
  const environment = 'HCM';

  // So that the audit commands and pages have something to read.
  const client = await gateway.client();
  const describe = recordCalls(file).describeRecord({ environment });
  await repeat(AUDITED_CALLS, 16, (index) => describe(client, index));
  await gateway.auditStored();

  const commands = [
    'call describe_record environment=HCM record=JOB',
    'call describe_field environment=HCM field=EMPLID',
    `call describe_component environment=HCM component=${component}`,
    'call search_definitions environment=HCM query=salary',
    'call search_code environment=HCM query=get_dept_setid',
    'check --environment ORACLE',
    'grants --environment ORACLE',
    'audit verify',
    'audit query',
    'audit export',
  ];
  const rows = [];
  for (const command of commands) {
    const args = [BUILT_CLI, ...command.split(' '), '--config', gateway.file];
    rows.push({
      What: command,
      ms: await elapsedMs(() => promisify(execFile)(process.execPath, args, { maxBuffer: Infinity })),
    });
  }

  const prompt = { name: 'explain_component', arguments: { environment, component } };
  rows.push({ What: `prompts/get ${prompt.name}`, ms: await elapsedMs(() => client.request('prompts/get', prompt)) });

  const headers = { cookie: sessionCookie(), 'sec-fetch-site': 'same-origin', 'content-type': 'application/json' };
  const requests: [path: string, body?: object][] = [
    ['/'],
    ['/console/api/session'],
    ['/console/api/access'],
    ['/console/api/tools/environments', {}],
    ['/console/api/tools/names', { environment, type: 'record', prefix: 'JOB' }],
    ['/console/api/tools/search', { environment, query: 'salary' }],
    ['/console/api/tools/document', { environment, type: 'component', name: component }],
    ['/console/api/tools/compare', { source: environment, target: 'ORACLE', type: 'component', name: component }],
    ...AUDIT_PATHS.map((path): [string] => [`/console/api/audit/${path}`]),
  ];
  for (const [path, body] of requests) {
    const ms = await elapsedMs(async () => {
      const posted = body && { method: 'POST', body: JSON.stringify(body) };
      const response = await fetch(gateway.origin + path, { headers, ...posted });
      const text = await response.text();
      assert(response.ok && !text.includes('"state":"signed-out"'), `${path}: ${text}`);
    });
    rows.push({ What: path, ms });
  }
  report(
    `Commands, a prompt, and the first request to each address of the console, after ${AUDITED_CALLS} calls`,
    rows,
  );
});

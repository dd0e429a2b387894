import * as z from 'zod';
import type { AuditEvent } from '../audit/event.ts';
import { MAX_EVENT_BYTES } from '../audit/line.ts';
import { closestName } from '../closest.ts';
import { keyName } from '../config/faults.ts';
import { GatewayError } from '../errors.ts';
import { choiceTyped } from '../pasted.ts';
import type { Tool } from '../tools/tool.ts';
import { environmentArguments } from './select-environments.ts';

const MAX_PROBLEMS = 5;
/** Leaves room in the event for the caller's groups and for what the tool read. */
const MAX_STORED_BYTES = MAX_EVENT_BYTES - 32 * 1024;

export interface ParsedArguments {
  input: Record<string, unknown>;
  cursor?: string;
}

/** Checks a call's arguments. Models often write null or `''` for an argument that they mean to leave out. */
export function parseArguments(tool: Tool, args: Record<string, unknown>): ParsedArguments {
  const { shape } = tool.input;
  const own: Record<string, unknown> = {};
  const problems: string[] = [];
  for (const name of Object.keys(args)) {
    if (Object.hasOwn(shape, name)) {
      const absent = args[name] === null || (args[name] === '' && shape[name].safeParse(undefined).success);
      if (!absent) own[name] = asListed(args[name], shape[name]);
    } else if (name !== 'cursor' && name !== 'environment' && !environmentArguments(tool).includes(name)) {
      if (problems.length <= MAX_PROBLEMS) problems.push(unknownArgument(tool, name));
    }
  }
  const cursor = args.cursor === null || args.cursor === '' ? undefined : args.cursor;
  if (cursor !== undefined && typeof cursor !== 'string') problems.push('cursor must be the nextCursor of an answer');

  const parsed = tool.input.safeParse(own);
  if (parsed.success && problems.length === 0) return { input: parsed.data, cursor: cursor as string | undefined };
  // Any option makes a parse slower, so only a faulty call is parsed with our own wording.
  for (const { path, message } of tool.input.safeParse(own, { error: describeIssue }).error?.issues ?? []) {
    problems.push(path.length > 0 ? `${keyName(path).slice(0, 80)}: ${message}` : message);
  }
  const listed = problems.slice(0, MAX_PROBLEMS).map((problem) => problem.replace(/\.$/, ''));
  throw new GatewayError('INVALID_INPUT', `Invalid arguments for ${tool.name}. ${listed.join('. ')}.`);
}

/** Where the argument is one of a list, the list's own spelling of what was typed. */
function asListed(value: unknown, schema: z.core.$ZodType): unknown {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault) return asListed(value, schema.unwrap());
  if (typeof value !== 'string' || !(schema instanceof z.ZodEnum)) return value;
  return choiceTyped(value, schema.options.map(String)) ?? value;
}

function unknownArgument(tool: Tool, name: string): string {
  const known = [...environmentArguments(tool), ...Object.keys(tool.input.shape)];
  const nearest = closestName(name, known);
  const advice = nearest ? `use ${nearest}` : `it takes ${known.join(', ') || 'none'}`;
  return `There is no argument ${name.slice(0, 40)}: ${advice}`;
}

function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  return issue.input === undefined ? 'it is required' : undefined;
}

/**
 * What may be stored of a call's arguments, valid or not. Only the tool knows which of its values are sensitive, so an
 * argument that it does not declare is stored by name alone.
 */
export function declaredArguments(tool: Tool | undefined, args: Record<string, unknown>): Record<string, unknown> {
  const declared = (name: string): boolean =>
    tool !== undefined && (Object.hasOwn(tool.input.shape, name) || environmentArguments(tool).includes(name));
  return Object.fromEntries(
    Object.keys(args)
      .slice(0, 50)
      .map((name) => (declared(name) ? [name, args[name]] : [name.slice(0, 40), '[not stored]'])),
  );
}

/** Throws if the journal would have to cut the event, as padding could then hide what an answered call asked for. */
export function requireStorable(event: AuditEvent): void {
  if (Buffer.byteLength(JSON.stringify([event.arguments, event.valueHashes])) <= MAX_STORED_BYTES) return;
  throw new GatewayError(
    'INVALID_INPUT',
    `The arguments would take more than ${MAX_STORED_BYTES / 1024} kB of their audit event, which holds about 4,000 ` +
      'values. Ask for less at a time.',
  );
}

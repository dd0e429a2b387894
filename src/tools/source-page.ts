import { createHash } from 'node:crypto';
import * as z from 'zod';
import { GatewayError } from '../errors.ts';
import { Lines } from '../peopletools/source/stored-text.ts';
import type { ToolContext } from './tool.ts';

/** For the cursor and the other fields that the gateway adds. */
const GATEWAY_BYTES = 1500;
const PAGE_FIELD_BYTES = 120;
/** However much else an answer holds, a page makes this much progress. The gateway then pages the answer's lists. */
const LEAST_BYTES = 4000;

export const sourcePageSchema = z.object({
  source: z.string().describe('Pages join to the stored text, but for each [REDACTED] credential.'),
  startLine: z.int(),
  endLine: z.int(),
  totalLines: z.int(),
  endsMidLine: z.literal(true).optional().describe('The line is longer than a page, and goes on in the next.'),
});

type SourcePage = z.output<typeof sourcePageSchema>;

function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

/** The bytes that an answer has left once it holds `rest`. */
export function roomBeside(rest: unknown, { environment }: ToolContext): number {
  const gaps = jsonBytes([...environment.reader.notCovered]);
  return environment.config.limits.maxResultBytes - GATEWAY_BYTES - gaps - jsonBytes(rest);
}

/**
 * The page of redacted source that a call asks for, as many whole lines as fit in an answer beside `rest`. If there is
 * more, the caller gets a cursor, which is refused once the source has changed.
 */
export function sourcePage(
  source: string,
  context: ToolContext,
  rest: object,
  range: { line?: number; endLine?: number } = {},
): SourcePage {
  const lines = new Lines(source);
  const digest = createHash('sha256').update(source).digest('base64url').slice(0, 12);
  const resumed = context.resumeAt as { offset: number; digest: string } | undefined;
  if (resumed && resumed.digest !== digest) {
    throw new GatewayError('INVALID_INPUT', 'The source has changed since the last page. Call again without a cursor.');
  }
  const { line = 1, endLine = lines.count } = range;
  if (line > lines.count) {
    throw new GatewayError('INVALID_INPUT', `There is no line ${line}: the source has ${lines.count} lines.`);
  }

  const start = resumed?.offset ?? lines.startOf(line);
  const wanted = source.slice(start, lines.startOf(endLine + 1));
  const page = fit(wanted, Math.max(LEAST_BYTES, roomBeside(rest, context) - PAGE_FIELD_BYTES));
  const isLast = page.length === wanted.length;
  if (!isLast) context.continueAt({ offset: start + page.length, digest });
  return {
    startLine: lines.lineAt(start),
    endLine: lines.lineAt(start + page.length - 1),
    totalLines: lines.count,
    ...(!isLast && !page.endsWith('\n') && { endsMidLine: true }),
    source: page,
  };
}

/** The longest start of a text whose JSON fits: whole lines, or else whole characters. */
function fit(text: string, bytes: number): string {
  if (text.length <= bytes && jsonBytes(text) <= bytes) return text;
  let [low, high] = [1, Math.min(text.length, bytes)];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (jsonBytes(text.slice(0, middle)) <= bytes) low = middle;
    else high = middle - 1;
  }
  const start = text.slice(0, low);
  return start.slice(0, start.lastIndexOf('\n') + 1) || start.replace(/\p{Cs}$/u, '');
}

import type * as z from 'zod';
import type { EnvironmentConfig } from '../config/schema/environment.ts';
import type { Right } from '../config/rights.ts';
import type { Database } from '../db/database.ts';
import type { Reader } from '../peopletools/sql/reader.ts';
import type { SharedResources } from '../peopletools/sql/shared-resources.ts';
import type { Statement } from '../peopletools/sql/statement.ts';

/** One environment, as one call sees it. */
export interface EnvironmentAccess {
  name: string;
  config: EnvironmentConfig;
  /** What the caller may do here. */
  rights: ReadonlySet<Right>;
  reader: Reader;
  /** For SQL that the guard printed. Everything else goes through `reader`. */
  database: Database;
  /** State that outlives the call, such as a catalogue. It is made on first use, and dropped when the config changes. */
  shared: SharedResources['shared'];
}

/** What a tool adds to its audit event. */
export interface AuditDetails {
  rows?: number;
  tables?: string[];
  /** As `TABLE.COLUMN`. */
  columns?: string[];
  maskedColumns?: string[];
}

export interface ToolContext {
  /** The environment that was asked about; the source, where there are two. */
  environment: EnvironmentAccess;
  /** In the order of the tool's `scope`. */
  environments: readonly EnvironmentAccess[];
  signal: AbortSignal;
  /** What an earlier call with the same arguments passed to `continueAt`. It was signed, and can be trusted. */
  resumeAt: unknown;
  /** Says that there is more than this answer holds. The caller gets a cursor that carries the JSON value. */
  continueAt(position: unknown): void;
  /** Says that the answer was capped, and that the rest cannot be had with a cursor. */
  truncate(): void;
  progress(done: number, total: number, message: string): void;
  /**
   * Returns once the person has agreed to `question` for exactly this `subject`. Otherwise it throws: to ask them, in
   * which case the tool runs again with their answer, or with `CONFIRMATION_REQUIRED` and `advice`.
   */
  confirm(request: { question: string; subject: string; advice: string }): void;
  audit(details: AuditDetails): void;
}

/**
 * The gateway adds `environment` and `cursor` to the input, and `environment`, `truncated`, `nextCursor` and
 * `notCovered` to the output. It splits a large answer into pages between the items of its top-level lists, so a tool
 * returns the whole answer and keeps each item small.
 */
export interface Tool<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodObject = z.ZodObject> {
  name: string;
  title: string;
  /** Written for a model: what it answers, and when another tool is better. */
  description: string;
  input: Input;
  output: Output;
  /** Needed in every environment that the call reads. Absent means any right. */
  right?: Right;
  /** Which environments it reads: the `environment` argument (default), `source` and `target`, or all the caller's. */
  scope?: 'one' | 'pair' | 'all';
  /** All that it may run through a reader. */
  statements: readonly Statement[];
  /** The answer depends only on the arguments, the caller's rights and definitions, so it may be cached. */
  cacheable?: boolean;
  /** Counts against the lower rate limit too. */
  heavy?: boolean;
  /** It may compute for long, so `serve` runs it in a second process. There it cannot use `confirm`. */
  separate?: boolean;
  /** Short lists that stand whole on every page. */
  repeated?: readonly string[];
  /** Arguments for the example in the tool reference, which runs against the demo. */
  example: Record<string, unknown>;
  /** Why an environment's config turns it off, if it does. */
  unavailable?(config: EnvironmentConfig): string | undefined;
  /**
   * The form of the arguments that may be stored, where it is not the arguments themselves. They may be invalid, so it
   * never throws. `values` are what the caller looked up; the event keeps only their keyed hashes. `tables` are those
   * that the call names, which a refused call would otherwise lack.
   */
  auditForm?(
    args: Record<string, unknown>,
    config?: EnvironmentConfig,
  ): { arguments: unknown; values: string[]; tables?: string[] };
  run(input: z.output<Input>, context: ToolContext): Promise<z.input<Output>>;
}

export function defineTool<Input extends z.ZodObject, Output extends z.ZodObject>(
  tool: Tool<Input, Output>,
): Tool<Input, Output> {
  return tool;
}

import * as z from 'zod';
import type { VisibleEnvironment } from '../../gateway/call.ts';
import { namesStartingWith } from '../definition-documents.ts';
import type { Method, Result } from '../method.ts';
import type { PromptArgument } from '../prompts.ts';
import { parseResourceUri } from '../resource-uri.ts';
import { invalidParams } from '../rpc-error.ts';
import { visibleTypes } from '../visible-types.ts';
import { promptNamed, promptValues } from './prompts.ts';

/** The protocol's limit. */
const MAX_VALUES = 100;

const completeParams = z.object({
  ref: z.discriminatedUnion('type', [
    z.object({ type: z.literal('ref/prompt'), name: z.string() }),
    z.object({ type: z.literal('ref/resource'), uri: z.string() }),
  ]),
  argument: z.object({ name: z.string(), value: z.string() }),
  context: z.object({ arguments: promptValues }).optional(),
});

export const complete: Method = {
  async run(exchange, gateway) {
    const { ref, argument, context } = exchange.params(completeParams);
    const values = context?.arguments ?? {};
    const environments = gateway.environmentsOf(exchange.caller);
    const completes = completerOf(ref, argument.name);

    if (completes === 'environment') {
      const readable = environments.filter((environment) => visibleTypes([environment]).length > 0);
      return matching(
        readable.map(({ name }) => name),
        argument.value,
      );
    }
    if (completes === 'type')
      return matching(
        visibleTypes(environments).map(({ type }) => type),
        argument.value,
      );

    const type = completes?.namesOf(values);
    if (!type) return completion([]);
    // Clients ask for the name before the environment. Until that is chosen, the first one that has the type stands in.
    const environment = values.environment || values.source || firstWith(type, environments);
    const { names, truncated } = await namesStartingWith(gateway, exchange, {
      type,
      prefix: argument.value,
      environment,
    });
    return completion(names, truncated);
  },
};

function completerOf(ref: z.output<typeof completeParams>['ref'], argument: string): PromptArgument['completes'] {
  if (ref.type === 'ref/prompt')
    return promptNamed(ref.name).arguments.find(({ name }) => name === argument)?.completes;
  const template = parseResourceUri(ref.uri);
  if (!template) throw invalidParams('There is no such resource template.');
  if (argument === 'environment') return 'environment';
  return argument === 'name' ? { namesOf: () => template.type } : undefined;
}

function firstWith(type: string, environments: readonly VisibleEnvironment[]): string | undefined {
  return environments.find((environment) => visibleTypes([environment]).some((visible) => visible.type === type))?.name;
}

function matching(candidates: readonly string[], prefix: string): Result {
  return completion(candidates.filter((candidate) => candidate.toUpperCase().startsWith(prefix.toUpperCase())));
}

function completion(values: readonly string[], truncated = false): Result {
  return { completion: { values: values.slice(0, MAX_VALUES), hasMore: truncated || values.length > MAX_VALUES } };
}

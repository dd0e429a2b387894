import * as z from 'zod';
import { GatewayError } from '../../errors.ts';
import { choiceTyped } from '../../pasted.ts';
import type { DefinitionType } from '../../peopletools/definitions/definition-type.ts';
import { definitionType, TYPE_NAMES } from '../../peopletools/definitions/registry.ts';
import type { EnvironmentAccess } from '../tool.ts';
import { notFound, resolveName } from './find-definition.ts';

/** The list of types is long, so the input schemas of the tools that work over all of them do not each repeat it. */
export const typeArgument = z.string().max(40).describe('As in search_definitions.');

/** The type that a caller named, in any letter case. `others` are further names that the tool accepts. */
export function typeNamed(typed: string, ...others: string[]): DefinitionType {
  const name = choiceTyped(typed, TYPE_NAMES);
  if (name) return definitionType(name);
  throw new GatewayError('INVALID_INPUT', `There is no type "${typed}". Use ${[...TYPE_NAMES, ...others].join(', ')}.`);
}

/**
 * Runs a search for what uses a definition. One that does not exist may still be used, as in an imported project or
 * after a deletion; that is said in `notCovered`, and it is `NOT_FOUND` only if nothing uses it.
 */
export async function searchAround<Found>(
  environment: EnvironmentAccess,
  type: DefinitionType,
  typed: string,
  search: (name: string) => Promise<Found[]>,
): Promise<{ name: string; description?: string; found: Found[] }> {
  const name = await resolveName(environment, type, typed);
  const [[definition], found] = await Promise.all([type.load(environment.reader, [name]), search(name)]);
  if (!definition && found.length === 0) throw await notFound(environment, type, name);
  if (!definition)
    environment.reader.notCovered.add(`${type.title} ${name} itself: it doesn't exist here, yet is used.`);
  return { name, description: definition?.description, found };
}

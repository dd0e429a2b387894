import * as z from 'zod';
import { GatewayError } from '../../errors.ts';
import { type Variant, variantLabel } from '../../peopletools/definitions/variants.ts';

export const variantInput = z
  .string()
  .min(1)
  .max(60)
  .optional()
  .describe('One of otherVariants, in place of the one in force');

/** The one variant whose label has every word that was typed, such as "Oracle" or a date. `owner` is for the error. */
export function variantTyped<Item extends Variant>(variants: readonly Item[], typed: string, owner: string): Item {
  const wordsOf = (text: string): string[] => text.toUpperCase().match(/[\w-]+/g) ?? [];
  const found = variants.filter((variant) =>
    wordsOf(typed).every((word) => wordsOf(variantLabel(variant)).includes(word)),
  );
  if (found[0] && found.length === 1) return found[0];
  const labels = variants.map((variant) => `"${variantLabel(variant)}"`).join(', ');
  throw new GatewayError(
    'INVALID_INPUT',
    `${owner} has ${found.length > 1 ? 'several variants that fit' : 'no variant'} "${typed}". Its variants: ${labels || 'none'}.`,
  );
}

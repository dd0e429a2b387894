import * as z from 'zod';
import { TYPE_NAMES } from '../../peopletools/definitions/registry.ts';
import { changeSchema } from './change-schema.ts';

/** Longer than any stored name with a qualifier and blanks around it. */
export const typedNameSchema = z.string().trim().min(1).max(300);

export const typeSchema = z.enum(TYPE_NAMES);

export const names = z.array(z.string());
export const optionalText = z.string().optional();
export const optionalFlag = z.boolean().optional();

/** What most definitions have. */
export const commonProperties = {
  description: optionalText,
  comments: optionalText,
  owner: optionalText.describe('The product that owns it.'),
  lastChanged: changeSchema.optional(),
};

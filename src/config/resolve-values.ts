import { resolve } from 'node:path';
import * as z from 'zod';
import { closestName } from '../closest.ts';
import { valueKinds } from '../setting-values.ts';
import { type Fault, isMapping, type KeyPath, MAX_LISTED } from './faults.ts';
import { readTextFile } from './text-file.ts';

const BOOLEANS: Record<string, boolean> = { true: true, yes: true, on: true, false: false, no: false, off: false };

/**
 * Turns the text that YAML gave into what the schema expects there: it fills in `${NAME}` and secret files, makes paths
 * absolute, reads numbers and booleans, and takes out unknown keys. Whatever does not fit is left for the schema.
 */
export class ValueResolver {
  readonly unknownKeys: Fault[] = [];
  /** Variables and files that are not there. */
  readonly missing: Fault[] = [];
  /** The secret files that were named. */
  readonly files: string[] = [];
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  resolve(schema: z.core.$ZodType, value: unknown, path: KeyPath): unknown {
    if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault) {
      return isEmpty(value) ? undefined : this.resolve(schema.unwrap(), value, path);
    }
    if (schema instanceof z.ZodUnion) return this.resolve(branchOf(schema, value), value, path);
    if (schema instanceof z.ZodObject) return isMapping(value) ? this.#object(schema, value, path) : value;
    if (schema instanceof z.ZodRecord) {
      if (!isMapping(value)) return value;
      const entries = Object.entries(value);
      return Object.fromEntries(
        entries.map(([key, item]) => [key, this.resolve(schema.valueType, item, [...path, key])]),
      );
    }
    if (schema instanceof z.ZodArray) {
      return Array.isArray(value)
        ? value.map((item, index) => this.resolve(schema.element, item, [...path, index]))
        : value;
    }
    return this.#scalar(schema, value, path);
  }

  #object(schema: z.ZodObject, value: Record<string, unknown>, path: KeyPath): Record<string, unknown> {
    const known = Object.keys(schema.shape);
    const resolved: Record<string, unknown> = {};
    for (const [key, item] of Object.entries(value)) {
      if (known.includes(key)) {
        resolved[key] = this.resolve(schema.shape[key] as z.core.$ZodType, item, [...path, key]);
      } else if (this.unknownKeys.length >= MAX_LISTED) {
        this.unknownKeys.push({ path, message: 'holds an unknown key' });
      } else if (isEmpty(item) && !closestName(key, known)) {
        // In { password: a,b } the rest of the password reads as a key.
        this.unknownKeys.push({
          path,
          message: "holds a key with no value. Put a value that has a comma in 'single quotes'",
        });
      } else {
        const nearest = closestName(key, known);
        const message = nearest
          ? `unknown key. Did you mean ${nearest}?`
          : `unknown key. Valid here: ${known.join(', ')}`;
        // With a colon missing, the value becomes part of the key.
        this.unknownKeys.push({ path: [...path, key], shownKey: key.replace(/(\W|(?<=^.{60}).).*/s, '…'), message });
      }
    }
    return resolved;
  }

  #scalar(schema: z.core.$ZodType, value: unknown, path: KeyPath): unknown {
    const kind = valueKinds.get(schema)?.kind;
    let text: string;
    if (typeof value === 'string') text = this.#interpolate(value, path);
    else if (kind && kind !== 'path' && isMapping(value) && typeof value.file === 'string')
      text = this.#file(value.file, path);
    else return value;

    if (schema instanceof z.ZodNumber) return /^-?\d+(\.\d+)?$/.test(text.trim()) ? Number(text) : text;
    if (schema instanceof z.ZodBoolean) return BOOLEANS[text.trim().toLowerCase()] ?? text;
    const isPath = kind === 'path' || (kind === 'path-or-url' && !text.includes('://'));
    return isPath && text !== '' ? resolve(this.#folder, text) : text;
  }

  /** What a variable holds is taken as it is, and not searched for further variables. `$${` is a literal `${`. */
  #interpolate(text: string, path: KeyPath): string {
    return text.replace(/\$(\$?)\{([A-Za-z_]\w*)\}/g, (whole, escaped: string, name: string) => {
      if (escaped) return whole.slice(1);
      const value = process.env[name];
      if (value === undefined) this.missing.push({ path, message: `the environment variable ${name} is not set` });
      return value ?? whole;
    });
  }

  #file(name: string, path: KeyPath): string {
    const file = resolve(this.#folder, this.#interpolate(name, path));
    this.files.push(file);
    try {
      return readTextFile(file).replace(/\r?\n$/, '');
    } catch (error) {
      this.missing.push({ path, message: (error as Error).message });
      return name;
    }
  }
}

function isEmpty(value: unknown): boolean {
  return value === undefined || value === null || value === '' || value === '~' || value === 'null';
}

/** The branch that the value's tag or shape points to. With a wrong tag it is one that leaves the value alone. */
function branchOf(schema: z.ZodUnion, value: unknown): z.core.$ZodType {
  const tag = schema instanceof z.ZodDiscriminatedUnion ? schema.def.discriminator : undefined;
  const branch = schema.options.find((option) => {
    if (option instanceof z.ZodObject)
      return isMapping(value) && (!tag || option.shape[tag].safeParse(value[tag]).success);
    return option instanceof z.ZodArray ? Array.isArray(value) : typeof value === 'string';
  });
  return branch ?? z.unknown();
}

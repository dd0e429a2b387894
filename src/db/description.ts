import type * as z from 'zod';
import type { Driver } from './driver.ts';
import type { Emulation } from './emulation.ts';
import type { Language } from './language.ts';

/** Something that the gateway can read PeopleTools tables from. */
export interface PlatformDescription<Settings extends z.ZodObject = z.ZodObject> {
  /** As people know it. */
  title: string;
  /** OpenTelemetry's `db.system.name`. */
  traceName: string;
  /** Its `database` block in the config, in which `platform` is the name of its folder. */
  settings: Settings;
  /** Making one opens nothing and loads no library. */
  driver(settings: z.output<Settings>): Driver;
}

/** All that is particular to one vendor's server. Nothing outside its folder knows more of it than this. */
export interface VendorDescription<Settings extends z.ZodObject> extends PlatformDescription<Settings> {
  /** PeopleTools' code for it, in the DBTYPE of SQL objects and App Engine sections. */
  dbType: string;
  /** The schema in which PeopleSoft is usually installed. */
  defaultOwner: string;
  /** The optimizer's cost, in its own units, above which a person is asked before a query runs. */
  defaultPlanCost: number;
  language: Language;
  /** Its folder's `emulation.ts` exports this as `emulation`, so that SQLite's process can load it alone. */
  emulation: Emulation;
}

import * as z from 'zod';
import type { Platform, Vendor } from './database.ts';
import { VENDORS } from './registry.ts';
import { sqlite } from './sqlite/platform.ts';

/** The vendors' servers, and the SQLite file that can stand for any of them. */
export const PLATFORMS = { ...VENDORS, sqlite };

export const PLATFORM_NAMES = Object.keys(PLATFORMS) as Platform[];

type Settings = (typeof PLATFORMS)[Platform]['settings'];

/** An environment's `database` block. */
export const databaseSchema = z.discriminatedUnion(
  'platform',
  Object.values(PLATFORMS).map(({ settings }) => settings) as [Settings, ...Settings[]],
);

export type DatabaseConfig = z.output<typeof databaseSchema>;

/** The platform or, for SQLite, the one it stands for. */
export function vendorOf(config: DatabaseConfig): Vendor {
  return config.platform === 'sqlite' ? config.dialect : config.platform;
}

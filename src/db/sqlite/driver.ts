import type { Driver } from '../driver.ts';
import { sqliteCatalogue } from './catalogue.ts';
import { ChildConnection } from './child-connection.ts';
import { sqliteDialect } from './dialect.ts';
import type { SqliteFile } from './file.ts';
import type { SqliteConfig } from './settings.ts';

/** Lookups run in this process, as may a brief scan, and all else in child processes. */
export function sqliteDriver(config: SqliteConfig): Driver {
  let file: SqliteFile | undefined;
  return {
    dialect: sqliteDialect,
    planless: true,
    // Starting a process costs more than most scans.
    patienceMs: 250,
    spareIdleMs: 1000,
    load: async () => (signal) => ChildConnection.start(config, signal),
    async lookUp(query) {
      if (!file) {
        const module = await import('./file.ts');
        file ??= new module.SqliteFile(config.file);
      }
      return file.run(query);
    },
    catalogue: sqliteCatalogue,
    close: () => file?.close(),
  };
}

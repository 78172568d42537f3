/** The options of a restore, and the checks that `force` overrides on both engines. */

import type { Engine, Queries } from '../../database/database.ts';
import { countRows } from '../../database/tables.ts';
import type { ProgressListener } from './backup-file.ts';

/** The options of `restoreBackup`. */
export interface RestoreOptions {
  /** The `DATABASE_URL` of the database to replace. */
  url: string;
  /** Whether to replace a database that has players or is corrupt. Another program's is never replaced. */
  force: boolean;
  onProgress: ProgressListener;
}

/** Returns the error for a restore that needs `--force` because of `reason`. */
export const createForceRequiredError = (reason: string) => new Error(`${reason}. Add --force to replace it`);

/** Throws if the database has players. Release 1.0.0 has no `players` table, and stores each player as a session. */
export async function assertNoPlayers(queries: Queries, engine: Engine): Promise<void> {
  const rowCounts = await countRows(queries, engine);
  if (rowCounts.get('players') ?? rowCounts.get('sessions'))
    throw createForceRequiredError('the target database has players');
}

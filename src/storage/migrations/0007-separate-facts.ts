import { separateChallengeFacts, separateNicknames } from './0007-challenges.ts';
import { convertSessionFlashes } from './0007-flash.ts';
import { createGameAliasesTable } from './0007-game-aliases.ts';
import { separateGameFacts } from './0007-games.ts';
import { createLinkCodesTable } from './0007-link-codes.ts';
import { addMergedTagsColumn } from './0007-merged-tags.ts';
import { addLearntColumn } from './0007-practice.ts';
import { addRemovedColumn } from './0007-removed-games.ts';
import { addRetirementColumns } from './0007-retired-players.ts';
import { addSiteIdentity } from './0007-site-identity.ts';
import type { Migration } from './migration.ts';

/** The steps of the migration, in order. Each is in a file whose name starts with `0007-`. */
const STEPS: Migration[] = [
  addSiteIdentity,
  separateChallengeFacts,
  separateNicknames,
  separateGameFacts,
  addRemovedColumn,
  addMergedTagsColumn,
  createGameAliasesTable,
  addRetirementColumns,
  createLinkCodesTable,
  addLearntColumn,
  convertSessionFlashes,
];

/** Gives each fact its own column, and replaces the English text in stored JSON with typed values. */
export const separateFacts: Migration = async (queries, engine) => {
  for (const runStep of STEPS) await runStep(queries, engine);
};

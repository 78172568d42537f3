/** The schema and the codec of every JSON column, and assertions that use them. */
import { expect } from 'vitest';
import { parseJson, serializeJson } from '../../../src/storage/formats/codec.ts';
import { exerciseCodec } from '../../../src/storage/formats/exercise.ts';
import { getSetupCodec, getStateCodec } from '../../../src/storage/formats/game-types.ts';
import { idempotencyCodec } from '../../../src/storage/formats/idempotency-records.ts';
import { progressCodec } from '../../../src/storage/formats/progress.ts';
import * as schemas from '../../../src/storage/formats/schemas.ts';
import { sessionCodec } from '../../../src/storage/formats/session.ts';
import { winResultCodec } from '../../../src/storage/formats/win-result.ts';
import { executeSql } from '../../support/database.ts';

const STATE_SCHEMAS = {
  sudoku: schemas.SudokuStateV2,
  bulls: schemas.BullsStateV1,
  computer: schemas.ComputerStateV1,
};
const SETUP_SCHEMAS = { sudoku: schemas.SudokuSetupV1, bulls: schemas.BullsSetupV1 };

/** Maps each `table.column` to a function that returns the schema and the codec for a row's game type. */
export const JSON_COLUMNS = {
  'games.state': (typeName) => [STATE_SCHEMAS[typeName], getStateCodec(typeName)],
  'games.idempotency': () => [schemas.IdempotencyRecordsV2, idempotencyCodec],
  'games.progress': () => [schemas.ProgressV1, progressCodec],
  'challenges.setup': (typeName) => [SETUP_SCHEMAS[typeName], getSetupCodec(typeName)],
  'challenges.result_to_beat': () => [schemas.WinResultV2, winResultCodec],
  'dailies.content': (typeName) => [SETUP_SCHEMAS[typeName], getSetupCodec(typeName)],
  'practice.exercise': () => [schemas.ExerciseV1, exerciseCodec],
  'sessions.data': () => [schemas.SessionV1, sessionCodec],
};

/** Asserts that `json` passes `schema`, and is unchanged by decoding and encoding, apart from key order. */
export function checkStoredJson(schema, codec, json) {
  const stored = JSON.parse(json);
  expect(schema.safeParse(stored).error?.issues, json).toBeUndefined();
  expect(JSON.parse(serializeJson(codec, parseJson(codec, json)))).toEqual(stored);
}

/** Checks every JSON value in the database at `url`, and returns the names of the columns that had any. */
export async function checkJsonColumns(url) {
  const checkedColumns = new Set();
  for (const [name, getFormat] of Object.entries(JSON_COLUMNS)) {
    const [table, column] = name.split('.');
    for (const { kind: typeName, mode, [column]: json } of await executeSql(url, `select * from ${table}`)) {
      const isAbsent = json === null || (column === 'progress' && json === '{}' && mode !== 'challenge');
      if (isAbsent) continue;
      checkStoredJson(...getFormat(typeName), json);
      checkedColumns.add(name);
    }
  }
  return [...checkedColumns];
}

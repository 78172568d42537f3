import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { parseJson, serializeJson } from '../../../src/storage/formats/codec.ts';
import { explanationCodec } from '../../../src/storage/formats/explanation.ts';
import { getSetupCodec, getStateCodec } from '../../../src/storage/formats/game-types.ts';
import { ExplanationV2, MessageV1 } from '../../../src/storage/formats/schemas.ts';
import { TECHNIQUE_IDS } from '../../../src/sudoku/techniques/catalogue.ts';
import { buildSearchAreaDiagram, buildStepDiagram } from '../../../src/sudoku/techniques/illustration.ts';
import { getLessonExample } from '../../../src/sudoku/techniques/lessons.ts';
import { winAndSubmitName } from '../../support/bulls.ts';
import { executeSql } from '../../support/database.ts';
import { listCorrectAnswers } from '../../support/practice.ts';
import { openSite } from '../../support/site.ts';
import { checkJsonColumns, checkStoredJson, JSON_COLUMNS } from './columns.ts';
import SAMPLES from './samples.json' with { type: 'json' };

/** Lists the paths of the properties in a JSON Schema. Array indexes and cell indexes are omitted. */
function listSchemaPaths(node, prefix = '') {
  const children = [node.items, node.additionalProperties, ...(node.anyOf ?? node.oneOf ?? [])];
  return [
    ...children.filter(Boolean).flatMap((child) => listSchemaPaths(child, prefix)),
    ...Object.entries(node.properties ?? {}).flatMap(([key, child]) => [
      `${prefix}.${key}`,
      ...listSchemaPaths(child, `${prefix}.${key}`),
    ]),
  ];
}

/** Lists the paths of the properties in `value`, in the format of `listSchemaPaths`. */
function listValuePaths(value, prefix = '') {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, child]) => {
    const path = /^\d+$/.test(key) ? prefix : `${prefix}.${key}`;
    return [path, ...listValuePaths(child, path)];
  });
}

it.each(SAMPLES)('round-trips every field of $column (sample %$)', ({ column, kind, value }) => {
  const [schema, codec] = JSON_COLUMNS[column](kind);
  checkStoredJson(schema, codec, JSON.stringify(value));
  expect(schema.safeParse({ ...value, unknownKey: 1 }).success).toBe(false);
  // The two stages of an explanation share one schema, so the sample fills only `why`. A state holds one kind of
  // report and of subject at a time, so `sudoku-state.test.ts` covers the kinds.
  const schemaPaths = listSchemaPaths(z.toJSONSchema(schema)).filter(
    (path) => !/\.(where|report|subject|messages)\./.test(path),
  );
  expect(listValuePaths(value)).toEqual(expect.arrayContaining(schemaPaths));
});

it('has a sample of every column and every message kind', () => {
  expect(new Set(SAMPLES.map(({ column }) => column))).toEqual(new Set(Object.keys(JSON_COLUMNS)));
  const { reply } = SAMPLES.find(({ value }) => value.exchanges).value.exchanges[0];
  const kinds = MessageV1.options.flatMap(({ shape }) => shape.kind.options ?? shape.kind.value);
  expect(new Set(reply.map(({ kind }) => kind))).toEqual(new Set(kinds));
});

it('writes valid JSON for a scoreboard, a practice answer and a setting', async () => {
  const site = await openSite();
  const { player } = await winAndSubmitName(site, 'Kim', 2);
  await player.post('/bulls', { input: 'top' });
  const page = await player.get('/sudoku/practice/naked-pair');
  await page.press('answer', listCorrectAnswers(page, 'naked-pair')[0]);
  await player.post('/sudoku', { clashes: 'off' });

  expect(await checkJsonColumns(site.databaseUrl)).toContain('practice.exercise');
  const [{ data }] = await executeSql(site.databaseUrl, 'select data from sessions');
  expect(JSON.parse(data).clashes).toBe('off');
});

it('throws for a game type that has no stored format', () => {
  expect(() => getStateCodec('chess')).toThrow('"chess"');
  expect(() => getSetupCodec('computer')).toThrow('"computer"');
});

it('imports the schemas only as types, so that opening a database does not load zod', () => {
  const sourceDirectory = new URL('../../../src/', import.meta.url);
  const paths = readdirSync(sourceDirectory, { recursive: true }).filter((path) => path.endsWith('.ts'));
  const valueImport = /^import (?!type )[^;]*\/schemas\.ts'/m;
  expect(
    paths.filter((path) => valueImport.test(readFileSync(new URL(path, sourceDirectory), 'utf8'))),
  ).toEqual([]);
});

it.each(TECHNIQUE_IDS)('round-trips the step and the complete diagram of %s', (technique) => {
  const { position, step } = getLessonExample(technique);
  const { circledCandidates, ...reasoning } = step;
  const explanation = {
    stage: 'why',
    subject: { kind: 'step', step: reasoning, wrongNotes: [{ cell: 1, digit: 2 }] },
    where: buildSearchAreaDiagram(position, step),
    why: buildStepDiagram(position, step),
    edits: [],
  };
  const json = serializeJson(explanationCodec, explanation);
  checkStoredJson(ExplanationV2, explanationCodec, json);
  expect(parseJson(explanationCodec, json)).toEqual(explanation);
});

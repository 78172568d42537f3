import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { convertSudokuState } from '../../../../src/storage/migrations/0007-sudoku-state.ts';
import { getCellName } from '../../../../src/sudoku/grid/grid.ts';
import { openSite } from '../../../support/site.ts';
import { changeStoredGame } from '../../../support/stored-game.ts';
import {
  getPageCellNotes,
  getPageSolution,
  listCellsInState,
  openSamplePuzzle,
  winSudoku,
} from '../../../support/sudoku.ts';

/** Presses Explain and then Why? on `page`, and returns the page that shows the reasoning. */
const advanceToWhyStage = async (page) => (await page.press('explain')).press('explain');

it('shows the location on the first press and the reasoning on the second, and applies the step on the third', async () => {
  const initialPage = await openSamplePuzzle(await openSite());
  const wherePage = await initialPage.press('explain');
  expect(wherePage.getText('.explanation')).toMatch(/^Hidden single\. /);
  expect(wherePage.getText('.explanation')).not.toMatch(/r\dc\d/);

  const whyPage = await wherePage.press('explain');
  const [, digit, cellName] = /Place (\d) in (r\dc\d)\./.exec(whyPage.getText('.explanation'));
  expect(whyPage.queryAll('td.target input').map((input) => input.getAttribute('name'))).toEqual([cellName]);
  expect([whyPage.getText('td.target .key'), whyPage.getValue(cellName)]).toEqual([digit, '']);

  const applied = await whyPage.press('explain');
  expect([applied.getValue(cellName), applied.queryAll('.explanation').length]).toEqual([
    getPageSolution(initialPage)[cellName],
    0,
  ]);
});

it('explains a wrong entry before any technique, and erases it on Apply', async () => {
  const wherePage = await (await openSamplePuzzle(await openSite())).press('explain', { r1c1: '2' });
  expect(wherePage.getText('.explanation [aria-hidden]')).toMatch(
    /^A mistake\. Look again at the yellow cell/,
  );
  expect(wherePage.getText('.explanation .visually-hidden')).toMatch(/^A mistake\. Look again at r1c1/);
  const whyPage = await wherePage.press('explain');
  expect(whyPage.getText('.explanation')).toContain('clashes with nothing yet');
  expect((await whyPage.press('explain')).getValue('r1c1')).toBe('');
});

it('restarts the explanation when an entry changes between presses', async () => {
  const whyPage = await (await (await openSamplePuzzle(await openSite())).press('explain')).press('explain');
  const page = await whyPage.press('explain', { r1c1: '5' });
  expect((await page.press('explain')).getText('.explanation')).toContain('clashes with the one in r1c2');
});

it('suggests Hint when no technique applies', async () => {
  const puzzle = '8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..';
  const page = await (await (await openSite()).createPlayer().post('/sudoku/import', { puzzle })).press(
    'explain',
  );
  expect(page.getText('#status')).toMatch(/None of our techniques.*Hint/);
  expect(listCellsInState(await page.press('hint'), 'hint')).toHaveLength(1);
});

it('does not count as help when no technique applies', async () => {
  const puzzle = '8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..';
  const page = await (await openSite()).createPlayer().post('/sudoku/import', { puzzle });
  expect((await winSudoku(await page.press('explain'))).getText('.win')).toContain('no help');
});

it('describes a single without coordinates, and gives coordinates only to screen readers', async () => {
  const whyPage = await advanceToWhyStage(await openSamplePuzzle(await openSite()));
  expect(whyPage.getText('.explanation [aria-hidden]')).toContain('yellow cell');
  expect(whyPage.getText('.explanation [aria-hidden]')).not.toMatch(/r\dc\d/);
  expect(whyPage.getText('.explanation .visually-hidden')).toMatch(/Place \d in r\dc\d/);
});

describe('a position in which a naked pair eliminates 6 from r8c9, which enables an XY-wing', () => {
  const PUZZLE = '43...5.....21.35.4..1.9..7.3.67...1.....5....2.864.7........1.8....1..4.6.9....3.';
  const POSITION_DIGITS = '437065001902173504501090370356728419174359000298641753745030108823010040619080230';

  async function openPosition(site) {
    const page = await (site ?? (await openSite())).createPlayer().post('/sudoku/import', { puzzle: PUZZLE });
    const entries = [...POSITION_DIGITS].flatMap((digit, cell) =>
      digit === '0' ? [] : [[getCellName(cell), digit]],
    );
    return page.press('save', Object.fromEntries(entries));
  }

  const NAKED_PAIR_PATTERN = /^Naked pair\. Remove 6 from r8c9\./;
  const XY_WING_PATTERN = /^XY-wing\./;
  const listStruckNotes = (page, cellName) =>
    page.queryAll(`[name=${cellName}] + .notes .out`).map(({ text }) => text);

  it('does not treat a candidate that the player never noted as eliminated', async () => {
    const pageWithNotes = await (await openPosition()).press('notes', { r7c8: '9', r8c9: '57' });
    const whyPage = await advanceToWhyStage(pageWithNotes);
    expect(whyPage.getText('.explanation')).toMatch(NAKED_PAIR_PATTERN);
    expect([getPageCellNotes(whyPage, 'r8c9'), listStruckNotes(whyPage, 'r8c9')]).toEqual(['567', ['6']]);
  });

  it('reports that candidates replace the player’s notes, and that an elimination is made in Notes', async () => {
    const wherePage = await (await (await openPosition()).press('notes', { r8c9: '57' })).press('explain');
    expect(wherePage.getText('.explanation')).toContain('All candidates are shown for now.');
    expect((await wherePage.press('explain')).getText('.explanation')).toContain('do it yourself in Notes.');
    const filled = await (await openPosition()).press('fill');
    expect((await filled.press('explain')).getText('.explanation')).not.toContain('All candidates');
  });

  it('restores the player’s notes on Undo after Why?', async () => {
    const whyPage = await advanceToWhyStage(
      await (await openPosition()).press('notes', { r7c8: '9', r8c9: '57' }),
    );
    const undone = await whyPage.press('undo');
    expect(undone.getTexts('.board .notes')).toEqual(['9', '57']);
  });

  it('names, strikes out and removes a note that conflicts with a digit', async () => {
    const whyPage = await advanceToWhyStage(
      await (await openPosition()).press('notes', { r8c9: '57', r9c9: '567' }),
    );
    expect(whyPage.getText('.explanation')).toContain('Your note 6 in r9c9 is struck out');
    expect(listStruckNotes(whyPage, 'r9c9')).toEqual(['6']);
    expect(getPageCellNotes(await whyPage.press('explain'), 'r9c9')).toBe('57');
  });

  it('advances to the XY-wing when a player without notes eliminates the candidate manually', async () => {
    const pageAfterElimination = await (await advanceToWhyStage(await openPosition())).press('notes', {
      r8c9: '6',
    });
    expect(getPageCellNotes(pageAfterElimination, 'r8c9')).toBe('57');
    expect((await advanceToWhyStage(pageAfterElimination)).getText('.explanation')).toMatch(XY_WING_PATTERN);
  });

  it('skips the pair after the player’s elimination, until Undo or Fill all notes restores the 6', async () => {
    const pageAfterElimination = await (await (await openPosition()).press('fill')).press('notes', {
      r8c9: '6',
    });
    const wingPage = await advanceToWhyStage(pageAfterElimination);
    expect([wingPage.getText('.explanation'), getPageCellNotes(wingPage, 'r8c9')]).toEqual([
      expect.stringMatching(XY_WING_PATTERN),
      '57',
    ]);
    const undone = await advanceToWhyStage(await wingPage.press('undo'));
    expect(undone.getText('.explanation')).toMatch(NAKED_PAIR_PATTERN);
    const refilled = await (await undone.press('explain')).press('fill');
    expect((await advanceToWhyStage(refilled)).getText('.explanation')).toMatch(NAKED_PAIR_PATTERN);
  });

  it('does not treat notes that Undo removes as eliminations', async () => {
    const filled = await (await (await openPosition()).press('notes', { r8c9: '57' })).press('fill');
    expect((await advanceToWhyStage(await filled.press('undo'))).getText('.explanation')).toMatch(
      NAKED_PAIR_PATTERN,
    );
  });

  it('reports a solution digit that was removed from the notes, and restores it on Apply', async () => {
    const filled = await (await openPosition()).press('fill');
    const whyPage = await advanceToWhyStage(await filled.press('notes', { r8c7: '6' }));
    expect(whyPage.getText('.explanation')).toMatch(/^A mistake\. Note 6 in r8c7 again\./);
    expect((await advanceToWhyStage(await whyPage.press('explain'))).getText('.explanation')).toMatch(
      NAKED_PAIR_PATTERN,
    );
  });

  it.each(['where', 'why'])(
    'renders and applies an explanation that release 1.0.0 stored at stage “%s”',
    async (stage) => {
      const site = await openSite();
      const storedExplanation = JSON.parse(
        readFileSync(new URL('../../../storage/migrations/explanation-1.0.0.json', import.meta.url), 'utf8'),
      );
      let page = await changeStoredGame(site, await openPosition(site), (game) =>
        convertSudokuState({ ...game, explanation: { ...storedExplanation, stage } }),
      );
      if (stage === 'where') page = await page.press('explain');
      expect([page.getText('.explanation'), listStruckNotes(page, 'r8c9')]).toEqual([
        expect.stringMatching(NAKED_PAIR_PATTERN),
        ['6'],
      ]);
      const applied = await page.press('explain');
      expect(getPageCellNotes(applied, 'r8c9')).toBe('57');
      expect((await advanceToWhyStage(applied)).getText('.explanation')).toMatch(XY_WING_PATTERN);
    },
  );
});

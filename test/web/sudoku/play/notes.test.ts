import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MAX_UNDO_DEPTH } from '../../../../src/sudoku/game/history.ts';
import { CELL_NAMES, PEERS } from '../../../../src/sudoku/grid/grid.ts';
import { openSite } from '../../../support/site.ts';
import {
  getPageCellNotes,
  getPageCellState,
  getPageSolution,
  listCellsInState,
  openSamplePuzzle,
  winSudoku,
} from '../../../support/sudoku.ts';

const describeCells = (page) =>
  page
    .queryAll('.board input')
    .map((input) => input.getAttribute('aria-label') + input.getAttribute('value'));

describe('notes', () => {
  it('converts a list of digits that was saved as an entry, and leaves a saved digit alone', async () => {
    const savedPage = await (await openSamplePuzzle(await openSite())).press('save', {
      r1c1: '135',
      r1c3: '8',
    });
    const page = await savedPage.press('notes');
    expect([getPageCellNotes(page, 'r1c1'), page.getValue('r1c1'), page.getValue('r1c3')]).toEqual([
      '135',
      '',
      '8',
    ]);
    expect((await page.press('notes')).getText('#status')).toContain('Type digits in the cells first');
  });

  it('saves notes without scripts, toggles a repeated digit off, and keeps notes on reload', async () => {
    const pageWithNotes = await (await openSamplePuzzle(await openSite())).press('notes', {
      r1c1: '4, 2 1',
      r1c3: 'x',
    });
    expect([
      getPageCellNotes(pageWithNotes, 'r1c1'),
      pageWithNotes.getValue('r1c1'),
      pageWithNotes.getValue('r1c3'),
    ]).toEqual(['124', '', 'x']);
    await pageWithNotes.press('notes', { r1c1: '29' });
    expect(getPageCellNotes(await pageWithNotes.reload(), 'r1c1')).toBe('149');
  });

  it('fills all candidates on Fill all notes, without counting it as help', async () => {
    const page = await (await openSamplePuzzle(await openSite())).press('fill');
    expect([getPageCellNotes(page, 'r1c1'), getPageCellNotes(page, 'r1c3')]).toEqual(['124', '12489']);
    expect((await winSudoku(page)).getText('.win')).toContain('no help');
  });

  it('removes an entered digit from the notes of its peers only', async () => {
    const page = await (await (await openSamplePuzzle(await openSite())).press('fill')).press('save', {
      r1c1: '1',
    });
    expect([getPageCellNotes(page, 'r1c3'), getPageCellNotes(page, 'r4c3')]).toEqual(['2489', '12489']);
  });

  it.each([
    ['undo', {}],
    ['save', { r1c1: '' }],
  ])('restores the notes when a conflicting digit is removed with %s', async (button, cellFields) => {
    const pageBefore = await (await openSamplePuzzle(await openSite())).press('fill');
    const pageWithConflict = await pageBefore.press('save', { r1c1: '9' });
    expect(getPageCellNotes(pageWithConflict, 'r1c3')).toBe('1248');
    expect(describeCells(await pageWithConflict.press(button, cellFields))).toEqual(
      describeCells(pageBefore),
    );
  });

  it('does not restore a note while another entry still eliminates it', async () => {
    let page = await (await openSamplePuzzle(await openSite())).press('fill');
    for (const cellFields of [{ r1c9: '1' }, { r1c1: '1' }, { r1c9: '' }])
      page = await page.press('save', cellFields);
    expect(getPageCellNotes(page, 'r1c3')).toBe('2489');
  });
});

describe('undo and redo', () => {
  it('reverts and reapplies any sequence of entries and notes across requests', async () => {
    const site = await openSite();
    const moveArbitrary = fc.record({
      button: fc.constantFrom('save', 'notes', 'fill'),
      cellName: fc.constantFrom('r1c1', 'r1c3', 'r2c1', 'r2c2'),
      text: fc.constantFrom('', '1', '2', '4', 'a,b'),
    });
    const property = fc.asyncProperty(
      fc.array(moveArbitrary, { minLength: 1, maxLength: 6 }),
      async (moves) => {
        let page = await openSamplePuzzle(site);
        const initialCells = describeCells(page);
        for (const { button, cellName, text } of moves) page = await page.press(button, { [cellName]: text });
        const finalCells = describeCells(page);
        for (let pressCount = 0; pressCount < moves.length * 2; pressCount++) page = await page.press('undo');
        expect(describeCells(page)).toEqual(initialCells);
        for (let pressCount = 0; pressCount < moves.length * 2; pressCount++) page = await page.press('redo');
        expect(describeCells(page)).toEqual(finalCells);
      },
    );
    await fc.assert(property, { seed: 94, numRuns: 8 });
  });

  it('clears the redo history after a new move', async () => {
    const undone = await (await openSamplePuzzle(await openSite())).press('undo', { r1c1: '2' });
    expect((await undone.press('redo', { r1c3: '8' })).getText('#status')).toBe('There is nothing to redo.');
  });

  it('limits the undo history to 300 moves', async () => {
    const { player } = await openSamplePuzzle(await openSite());
    for (let moveNumber = 1; moveNumber <= 301; moveNumber++)
      await player.send('post', '/sudoku', `r1c1=${moveNumber}`);
    for (let pressCount = 1; pressCount < 300; pressCount++)
      await player.send('post', '/sudoku', 'action=undo');
    const pageAfterLastUndo = await player.post('/sudoku', { action: 'undo' });
    expect([pageAfterLastUndo.getValue('r1c1'), pageAfterLastUndo.getText('#status')]).toEqual(['1', '']);
    expect((await pageAfterLastUndo.press('undo')).getText('#status')).toBe('There is nothing to undo.');
  });

  it('clears the Check It mark of a cell that Undo changes', async () => {
    const pageWithCorrectEntry = await (await openSamplePuzzle(await openSite())).press('save', {
      r1c1: '1',
    });
    const page = await (await pageWithCorrectEntry.press('check', { r1c1: '2' })).press('undo');
    expect([page.getValue('r1c1'), getPageCellState(page, 'r1c1')]).toEqual(['1', 'entry']);
  });

  it('keeps a hinted cell locked when its earlier entry is undone', async () => {
    const initialPage = await openSamplePuzzle(await openSite());
    const emptyCellNames = listCellsInState(initialPage, 'empty');
    const hinted = await initialPage.press(
      'hint',
      Object.fromEntries(emptyCellNames.map((cellName) => [cellName, 'x'])),
    );
    for (const _ of emptyCellNames) await initialPage.player.send('post', '/sudoku', 'action=undo');
    const page = await hinted.reload();
    expect([listCellsInState(page, 'hint'), listCellsInState(page, 'empty').length]).toEqual([
      listCellsInState(hinted, 'hint'),
      50,
    ]);
  });

  it('keeps hints and help counts after Undo', async () => {
    const initialPage = await openSamplePuzzle(await openSite());
    const hinted = await (await initialPage.press('check', { r1c1: '2' })).press('hint');
    const page = await (await hinted.press('undo')).press('undo');
    expect(listCellsInState(page, 'hint')).toEqual(listCellsInState(hinted, 'hint'));
    expect((await winSudoku(page)).getText('.win')).toContain('1 check and 1 hint');
  });
});

describe('back to the last correct position', () => {
  it('undoes every move back to a wrong entry made twenty moves earlier, and no more', async () => {
    let page = await openSamplePuzzle(await openSite());
    const answers = getPageSolution(page);
    const [, correctCellName, ...laterCellNames] = listCellsInState(page, 'empty');
    page = await (await page.press('save', { [correctCellName]: answers[correctCellName] })).press('save', {
      r1c1: '2',
    });
    for (const cellName of laterCellNames.slice(0, 20))
      page = await page.press('save', { [cellName]: answers[cellName] });
    page = await page.press('rewind');
    expect([listCellsInState(page, 'entry'), page.getText('#status')]).toEqual([
      [correctCellName],
      expect.stringContaining('Went back 21 moves'),
    ]);
    expect((await winSudoku(page)).getText('.win')).toContain('1 return to a correct position');
  });

  it('counts as help even without a wrong entry, since it reveals as much as Check It', async () => {
    const page = await (await openSamplePuzzle(await openSite())).press('rewind', { r1c1: '1' });
    expect([page.getValue('r1c1'), page.getText('#status')]).toEqual([
      '1',
      'There is no mistake to go back from.',
    ]);
    expect((await winSudoku(page)).getText('.win')).toContain('1 return to a correct position');
  });

  it('erases a wrong entry that is older than the undo history, and keeps the other entries', async () => {
    const initialPage = await openSamplePuzzle(await openSite());
    const { player } = await initialPage.press('save', {
      r1c1: '2',
      r1c3: getPageSolution(initialPage).r1c3,
    });
    const toggles = Array.from({ length: MAX_UNDO_DEPTH / 2 }, (_, index) => ({
      id: '',
      changes: [{ cell: 9, was: '', add: 1, remove: index % 2 }],
    }));
    await player.post('/sudoku', { moves: JSON.stringify(toggles) });
    const page = await player.post('/sudoku', { moves: JSON.stringify(toggles), action: 'rewind' });
    expect([listCellsInState(page, 'entry'), page.getText('#status')]).toEqual([
      ['r1c3'],
      expect.stringContaining('too old to undo'),
    ]);
    expect((await winSudoku(page)).getText('.win')).toContain('1 return to a correct position');
  });
});

describe('a hint and the undo history', () => {
  const listAllNotes = (page) => CELL_NAMES.map((name) => getPageCellNotes(page, name));

  /** Returns the peers of the hinted cell on `page` that have its digit as a note. */
  function listPeersWithHintedNote(page) {
    const [hintedCell] = listCellsInState(page, 'hint');
    return [...PEERS[CELL_NAMES.indexOf(hintedCell)]]
      .map((peer) => CELL_NAMES[peer])
      .filter((name) => getPageCellNotes(page, name).includes(page.getValue(hintedCell)));
  }

  it('does not restore the hinted digit as a note on Redo', async () => {
    let page = await openSamplePuzzle(await openSite());
    for (const action of ['fill', 'undo', 'hint', 'redo']) page = await page.press(action);
    expect(listPeersWithHintedNote(page)).toEqual([]);
    expect(listAllNotes(page)).toEqual(listAllNotes(await page.press('fill')));
  });

  it('does not restore the hinted digit as a note on Undo', async () => {
    let page = await openSamplePuzzle(await openSite());
    const allNotes = listCellsInState(page, 'empty').map((name) => [name, '123456789']);
    page = await page.press('notes', Object.fromEntries(allNotes));
    for (const action of ['fill', 'hint', 'undo']) page = await page.press(action);
    expect(listPeersWithHintedNote(page)).toEqual([]);
    expect(listAllNotes(page)).toContain('123456789');
  });

  it('keeps a note on Undo if the wrong entry that struck it has been replaced by a hint', async () => {
    // Only r1c1 and r1c3 are left, and the seed selects r1c1 for the hint.
    let page = await openSamplePuzzle(await openSite({ seed: 1 }));
    const { r1c1, r1c3, ...otherDigits } = getPageSolution(page);
    page = await page.press('save', otherDigits);
    page = await page.press('notes', { r1c3 });
    page = await page.press('save', { r1c1: r1c3 });
    page = await page.press('notes', { r1c3: '5' });
    page = await (await page.press('hint')).press('undo');
    expect([listCellsInState(page, 'hint'), getPageCellNotes(page, 'r1c3')]).toEqual([['r1c1'], r1c3]);
  });
});

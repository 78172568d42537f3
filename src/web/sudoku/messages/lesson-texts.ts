import type { TechniqueId } from '../../../sudoku/techniques/catalogue.ts';

/** The lesson on each technique, written for a player who does not know it. */
export const LESSON_TEXTS: Record<TechniqueId, string> = {
  'full-house':
    'Every row, column and box holds each digit from 1 to 9 once. When one of them has a single empty cell, count through the digits to see which is missing. That digit goes in the gap.',
  'hidden-single':
    'Choose a digit, and a row, column or box that lacks it. Cross out each empty cell that already has that digit in its row, column or box. If one cell is left, the digit goes there, whatever else the cell might seem to allow.',
  'naked-single':
    'A cell’s candidates are the digits that it could still take. Choose an empty cell, and cross out every digit that is already in its row, its column or its box. If one candidate is left, that is the cell’s digit.',
  pointing:
    'Sometimes all the places for a digit in a box lie in one row or column. You cannot yet tell which place is right, but the line will get its digit inside that box. So the digit can be removed from the rest of the line.',
  claiming:
    'Sometimes all the places for a digit in a row or column lie in one box. The line must have the digit, so it claims the one that the box has to give. The digit can be removed from the rest of the box.',
  'naked-pair':
    'Look for two cells in one row, column or box that have the same two candidates and no others. One cell will take one digit and the other cell the other. So both digits can be removed from the rest of that row, column or box.',
  'hidden-pair':
    'Look for two digits that can go only in the same two cells of a row, column or box. Both digits need a place, so they fill both cells. Every other candidate can be removed from those two cells.',
  'naked-triple':
    'Look for three cells in one row, column or box that have only three candidates between them. No cell needs to have all three. The cells will use up those digits, which can be removed from the rest of that row, column or box.',
  'hidden-triple':
    'Look for three digits that can go only in the same three cells of a row, column or box. No digit needs to be possible in all three. The digits will fill those cells, so every other candidate can be removed from them.',
  'naked-quad':
    'Look for four cells in one row, column or box that have only four candidates between them. As with a pair or a triple, the cells will use up those digits. All four can be removed from the rest of that row, column or box.',
  'hidden-quad':
    'Look for four digits that can go only in the same four cells of a row, column or box. The digits will fill those cells, so every other candidate can be removed from them. This is rare, and worth seeking only where nearly every cell is empty.',
  'x-wing':
    'Look for two rows in which a digit has only two places, in the same two columns. The four places form a rectangle, and the digit must take two opposite corners. Either way both columns get their digit, so it can be removed from the rest of them. The same works with rows and columns exchanged.',
  'xy-wing':
    'Start from a cell with two candidates, X and Y, called the pivot. Look in its row, column and box for two pincers: a cell with only X and Z, and a cell with only Y and Z. Whichever digit the pivot takes, one pincer becomes Z. So Z can be removed from any cell that shares a row, column or box with both pincers.',
  swordfish:
    'A swordfish is an X-wing with three lines. Look for three rows in which all the places for a digit lie in the same three columns. Those rows supply the digit to all three columns, so it can be removed from the rest of them. The same works with rows and columns exchanged.',
  'xyz-wing':
    'This is an XY-wing whose pivot has a third candidate. The pivot has X, Y and Z, one pincer has X and Z, and the other has Y and Z. One of the three cells must be Z. So Z can be removed from any cell that shares a row, column or box with all three.',
  jellyfish:
    'A jellyfish is an X-wing with four lines. Look for four rows in which all the places for a digit lie in the same four columns. Those rows supply the digit to all four columns, so it can be removed from the rest of them. The same works with rows and columns exchanged.',
  skyscraper:
    'Look for two rows, or two columns, in which a digit has only two places, with one place of each in line with the other. Those two cannot both hold the digit, so at least one of the far ends does. The digit can be removed from any cell that shares a row, column or box with both far ends.',
  'two-string-kite':
    'Look for a row and a column in which a digit has only two places, with one place of each in the same box. The box cannot hold the digit twice, so at least one of the far ends holds it. The digit can be removed from the cell that is in line with both far ends.',
  'turbot-fish':
    'This is the idea of the skyscraper and the kite, with a box allowed in place of a line. Take two pairs of cells, each the only places for a digit in some row, column or box. If one end of each pair cannot both hold the digit, at least one of the far ends does. The digit can be removed from any cell that shares a row, column or box with both far ends.',
  'empty-rectangle':
    'Look for a box in which all the places for a digit lie on one row and one column, leaving a rectangle of cells without it. Then find a line outside the box with only two places for the digit, one of them on that row or column. Either the far place holds the digit, or the near one does and pushes the box’s digit onto its other line. The digit can be removed from the cell of that other line which is level with the far place.',
  'w-wing':
    'Look for two cells, apart from each other, that have the same two candidates, X and Y. If making both of them X would leave some row, column or box with no place for X, then at least one of them is Y. So Y can be removed from any cell that shares a row, column or box with both.',
  'unique-rectangle':
    'Look for four empty cells that form a rectangle across two boxes, and have two candidates in common. If all four ended up with those two digits, the digits could change places, and the puzzle would have two solutions. A proper puzzle has only one, so any candidate that would force this can be removed.',
  'hidden-rectangle':
    'This is a unique rectangle of X and Y in which one corner has only those two, and the others may have many more. Look at the opposite corner: in its row and its column, X must have no place outside the rectangle. If that corner were Y, both corners beside it would be X and the first would be Y, which gives the puzzle two solutions. So Y can be removed from the opposite corner.',
  'bug-plus-one':
    'Near the end, every empty cell may have two candidates but for one cell with three. One of those three appears three times in the cell’s row, column and box, while every other candidate appears twice. Without it the board would be a “bivalue universal grave”, which has no solution or more than one. So that digit is right, and the cell’s other two candidates can be removed.',
  'finned-x-wing':
    'Look for an X-wing that is spoiled by one or two extra places, called fins, in the same box as one of its corners. Either a fin holds the digit, or none does and the X-wing is real. So the digit can be removed from the cells that the X-wing would clear, but only from those in the fins’ box.',
  'sashimi-x-wing':
    'This is a finned X-wing in which the corner beside the fins is missing: that cell is filled, or has lost the digit. The reasoning is the same. Either a fin holds the digit, or the two lines must supply it to both of the lines that cross them. It can be removed from those crossing lines inside the fins’ box.',
  'finned-swordfish':
    'Look for three rows in which the places for a digit lie in three columns, apart from some fins that are all in one box. Either a fin holds the digit, or the swordfish is real. So the digit can be removed from the other cells of those columns inside the fins’ box. The same works with rows and columns exchanged.',
  'sashimi-swordfish':
    'This is a finned swordfish in which one line has only a single place besides its fins. Without the fins it would fall apart into a single and an X-wing, but the three lines would still supply the digit to the three that cross them. So the digit can be removed from those crossing lines inside the fins’ box.',
  'finned-jellyfish':
    'Look for four rows in which the places for a digit lie in four columns, apart from some fins that are all in one box. Either a fin holds the digit, or the jellyfish is real. So the digit can be removed from the other cells of those columns inside the fins’ box. The same works with rows and columns exchanged.',
  'sashimi-jellyfish':
    'This is a finned jellyfish in which one line has only a single place besides its fins. Either a fin holds the digit, or the four lines must supply it to the four that cross them. So the digit can be removed from those crossing lines inside the fins’ box.',
  'x-chain':
    'Choose a digit, and suppose that some cell does not hold it. Where a row, column or box has only one other place for the digit, it must go there, which rules it out of further cells, and so on. The digit is then either in the cell where you began or in the last one that you filled. It can be removed from any cell that shares a row, column or box with both.',
  'xy-chain':
    'An XY-chain runs through cells that have two candidates each. Suppose that the first is not Z: it takes its other digit, which decides the next cell, and so on until a cell is forced to be Z. One end of the chain must then be Z. So Z can be removed from any cell that shares a row, column or box with both ends.',
  'alternating-chain':
    'This chain may change digits as it goes. Suppose that a candidate is wrong, and follow what that forces, through cells with two candidates and digits with two places. Either the first candidate is right after all, or the last one that you reached is. Any candidate that clashes with both can be removed.',
  'grouped-chain':
    'A chain need not know exactly where a digit goes. If the digit must be in one of two or three cells that share both a box and a line, it is ruled out of the rest of that box and that line. Treat such a group as one step of an alternating chain, and carry on as before.',
  'als-xz':
    'An almost locked set is some cells of one row, column or box with one more candidate than there are cells, so it goes without just one of its digits. Look for two such sets that share digits X and Z, where every X of one sees every X of the other, by sharing a row, column or box. They cannot both hold X, so one goes without it and must hold Z. Z can be removed from any cell that sees every Z of both sets.',
  'forcing-chain':
    'When no pattern helps, choose a candidate and suppose that it is right. Follow the singles that it forces, one after another. If they leave a cell with no candidate, or a digit with no place in some row, column or box, the supposition was wrong. That candidate can be removed, and nothing else that you placed on the way is known.',
};

// Reruns these test files on many more puzzles, because `getSampleSize` returns larger counts in the slow suite.
import '../../web/sudoku/messages/step.test.ts';
import './find-steps.test.ts';
import './forcing-chains.test.ts';
import './grade.test.ts';
import './step-path.test.ts';
import './practice.test.ts';

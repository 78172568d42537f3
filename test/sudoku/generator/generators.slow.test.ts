// Runs the generator tests with the larger sample sizes of the slow suite.
import './generators.test.ts';

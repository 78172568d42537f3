/**
 * The reference server for `throughput`: a typical tutorial's Express app, which renders the board and stores no game.
 */
import type { AddressInfo } from 'node:net';
import express from 'express';
import session from 'express-session';

const PUZZLE = '050703060007000800000816000000030000005000100730040086906000204840572093000409000';

const app = express();
app
  .set('views', import.meta.dirname)
  .set('view engine', 'ejs')
  .enable('view cache');
app.use(session({ secret: 'tutorial', resave: false, saveUninitialized: true }), express.urlencoded());
app.all('/sudoku', (request, response) => {
  const cells = [...PUZZLE].map((digit, cell) => {
    const name = `r${Math.floor(cell / 9) + 1}c${(cell % 9) + 1}`;
    return { name, given: digit !== '0', value: digit === '0' ? (request.body?.[name] ?? '') : digit };
  });
  response.render('page', { cells });
});
const server = app.listen(0, '127.0.0.1', () =>
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`),
);

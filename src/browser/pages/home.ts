/** The client script of the home page. */

import { startCountdown } from '../countdown.ts';
import { eraseSecretsOnPageHide } from '../secret-fields.ts';
import { deleteExpiredHeldMoves } from '../sync/held-moves.ts';

startCountdown();
eraseSecretsOnPageHide();
deleteExpiredHeldMoves();

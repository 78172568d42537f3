/** The default client script, for pages that have no script of their own. */

import { eraseSecretsOnPageHide } from '../secret-fields.ts';
import { deleteExpiredHeldMoves } from '../sync/held-moves.ts';

eraseSecretsOnPageHide();
deleteExpiredHeldMoves();

/**
 * A challenge's page, with the join form, the invitation and the results table. It is laid out to suit a
 * projector.
 */

import type { Request } from 'express';
import { formatDate, getLocalDay } from '../../core/dates.ts';
import { type ChallengeAccess, findJoinBlocker } from '../../services/challenges/access.ts';
import { formatCode } from '../../services/codes.ts';
import { getGamePath } from '../../services/games/game-paths.ts';
import { getGameType } from '../../services/games/game-type.ts';
import { CHALLENGE_LIFETIME_MS } from '../../storage/repositories/challenges.ts';
import type { AppContext } from '../play/app-context.ts';
import {
  buildShareView,
  type ConfirmView,
  getAbsoluteUrl,
  getSiteOrigin,
  type Link,
  type ShareView,
} from '../rendering/controls.ts';
import { compileTemplate, type Page } from '../rendering/page.ts';
import { buildQrCodeView, type QrCodeView } from '../rendering/qr-code.ts';
import { describeJoinBlocker, formatChallengeTitle, formatWin, getChallengePresenter } from './labels.ts';
import { getChallengePath } from './paths.ts';

/** The view model of `views/challenges/challenge.ejs`. */
interface ChallengeView {
  title: string;
  challengePath: string;
  rulesText: string;
  resultToBeatText: string | null;
  notice: string | null;
  error: string | null;
  isOwner: boolean;
  /**
   * Null if the viewer has already joined or may not join. `name` is the initial value of the nickname input.
   */
  joinForm: { name: string } | null;
  /** Why the viewer may not join. */
  joinBlockerText: string | null;
  /** The link to the viewer's game, if the viewer has joined. */
  gameLink: Link | null;
  /**
   * The participant who joined in this browser, shown so that the next user of a shared computer can sign
   * out.
   */
  joinedAs: { name: string; number: number } | null;
  signOutButton: ConfirmView;
  /** Null if the challenge is closed. */
  invitation: {
    host: string;
    /** Whether `host` is a loopback address, which other devices cannot reach. */
    isLoopback: boolean;
    code: string;
    url: string;
    qrCode: QrCodeView;
    share: ShareView;
  } | null;
  tableHtml: string;
  ownerButtons: ConfirmView[];
  /** The date on which the challenge expires. */
  expiryDate: string;
}

const renderChallenge = compileTemplate<ChallengeView>('challenges/challenge');

const SIGN_OUT_BUTTON: ConfirmView = {
  value: 'leave',
  label: 'Not you?',
  icon: null,
  question:
    'Join as somebody else? That player stays in the table, but only their key leads back to their games.',
  answer: 'Yes, join as somebody else',
};

const CLOSE_BUTTON: ConfirmView = {
  value: 'close',
  label: 'Close',
  icon: null,
  question: 'Nobody more can join a closed challenge, and it stays closed. Those who are playing can finish.',
  answer: 'Close it',
};

const DELETE_BUTTON: ConfirmView = {
  value: 'delete',
  label: 'Delete',
  icon: null,
  question: 'The table and its nicknames go for good. Each player keeps their own game.',
  answer: 'Delete it',
};

/** What the page reports about the last post. */
export interface ChallengeFeedback {
  notice?: string | null;
  error?: string;
  /** The rejected nickname, to put back in its input. */
  typedName?: string;
}

/** Renders the page for the viewer that `access` describes. `tableHtml` is that viewer's results table. */
export async function renderChallengePage(
  context: AppContext,
  request: Request,
  access: ChallengeAccess,
  tableHtml: string,
  { notice, error, typedName }: ChallengeFeedback,
): Promise<Page> {
  const { challenge, playerId, isOwner, participant } = access;
  const { code, isClosed } = challenge;
  const presenter = getChallengePresenter(context, challenge);
  const title = formatChallengeTitle(presenter, challenge.category);
  const url = getAbsoluteUrl(request, getChallengePath(code));
  const [, host] = getSiteOrigin(request).split('://');
  const resultToBeatText =
    challenge.resultToBeat && `The mark to beat is ${formatWin(presenter, challenge.resultToBeat)}.`;
  const joinBlocker = await findJoinBlocker(context, access);
  const joinBlockerText = joinBlocker && describeJoinBlocker(presenter, joinBlocker);
  const helpText = challenge.allowsHelp
    ? 'Help is allowed, but wins without it rank first.'
    : 'No help is allowed.';
  const body = renderChallenge({
    title,
    challengePath: getChallengePath(code),
    rulesText: `Everybody gets one try at the same ${presenter.setupNoun}. ${presenter.rankingText} ${helpText}`,
    resultToBeatText,
    notice: notice ?? null,
    error: error ?? null,
    isOwner,
    joinForm:
      participant || joinBlockerText
        ? null
        : { name: typedName ?? (await context.storage.players.getNames(playerId ?? '')).nickname ?? '' },
    joinBlockerText: joinBlockerText ?? null,
    gameLink: participant
      ? {
          href: getGamePath(getGameType(context, challenge), participant.gameId),
          label: participant.status === 'playing' ? 'Go on with your game' : 'See your game',
        }
      : null,
    joinedAs: participant && !participant.isRemoved && !isOwner && !isClosed ? participant : null,
    signOutButton: SIGN_OUT_BUTTON,
    invitation: isClosed
      ? null
      : {
          host,
          isLoopback: /^(localhost|127\..*|\[::1\])(:\d+)?$/.test(host),
          code: formatCode(code),
          url,
          qrCode: buildQrCodeView(url, 'QR code of the link'),
          share: buildShareView(
            [`A Ninefour challenge: ${title}.`, ...(resultToBeatText ? [resultToBeatText] : [])],
            url,
          ),
        },
    tableHtml,
    ownerButtons: isClosed ? [DELETE_BUTTON] : [CLOSE_BUTTON, DELETE_BUTTON],
    expiryDate: formatDate(getLocalDay(challenge.createdAt + CHALLENGE_LIFETIME_MS)),
  });
  return {
    title: `Challenge: ${title}`,
    navigationPath: '',
    body,
    script: 'challenge.js',
    style: 'challenge.css',
  };
}

/** The links from a game's page to challenges: to the game's results table, and to the form that reuses its setup. */

import { MODE_POLICIES } from '../../core/game-modes.ts';
import { findChallengeOfWin, getReuseError } from '../../services/challenges/challenge-source.ts';
import { getParticipantWin } from '../../services/challenges/standings.ts';
import type { GameRecord } from '../../storage/repositories/game-record.ts';
import type { RenderContext } from '../play/game-presenter.ts';
import type { Link } from '../rendering/controls.ts';
import { describeVerdict } from './labels.ts';
import { getChallengePath, NEW_CHALLENGE_PATH } from './paths.ts';

/**
 * Returns the link from `wonGame` to the challenge that it has become, or else "Challenge a friend". Returns no link
 * if it is a challenge game or cannot become one.
 */
export async function listChallengeOffers<State>(
  { context, gameType }: RenderContext<State>,
  wonGame: GameRecord<State>,
): Promise<Link[]> {
  if (MODE_POLICIES[wonGame.mode].isChallenge || getReuseError(gameType, wonGame, context.now())) return [];
  const challenge = await findChallengeOfWin(context, gameType, wonGame);
  return challenge
    ? [{ href: getChallengePath(challenge.code), label: 'Your challenge' }]
    : [{ href: `${NEW_CHALLENGE_PATH}?game=${wonGame.id}`, label: 'Challenge a friend' }];
}

/** What a game's page shows of the challenge that the game belongs to. */
export interface ChallengeParticipation {
  resultsLink: Link;
  /** The sentence that says who won. Null unless the game is won and the challenge has a result to beat. */
  verdict: string | null;
}

/** Returns the participation of `game`. It has none once the challenge is gone or the participant is removed. */
export async function findChallengeParticipation<State>(
  { context: { storage }, gameType: { presenter } }: RenderContext<State>,
  game: GameRecord<State>,
): Promise<ChallengeParticipation | undefined> {
  if (!MODE_POLICIES[game.mode].isChallenge || !presenter.challenge) return undefined;
  const participant = await storage.participants.findByGame(game.id);
  const challenge = participant && (await storage.challenges.findByCode(participant.challengeCode));
  if (!challenge || participant.isRemoved) return undefined;
  const win = getParticipantWin(participant);
  return {
    resultsLink: { href: getChallengePath(challenge.code), label: 'See the table' },
    verdict: win && describeVerdict(presenter.challenge, challenge, win),
  };
}

/** The page with the new-challenge form and the list of the player's own challenges. */

import { RULES, RULES_NAMES } from '../../bulls/scoring/rules.ts';
import { formatDate, getLocalDay } from '../../core/dates.ts';
import {
  getReuseError,
  getWinResult,
  listReusableGames,
} from '../../services/challenges/challenge-source.ts';
import { formatCode, generateCode } from '../../services/codes.ts';
import type { Caller } from '../../services/context.ts';
import { getOwnGame } from '../../services/games/find-game.ts';
import { getGameType } from '../../services/games/game-type.ts';
import { isChallengeExpired } from '../../storage/repositories/challenges.ts';
import type { GameRecord } from '../../storage/repositories/game-record.ts';
import { LEVEL_NAMES, LEVELS } from '../../sudoku/generator/levels.ts';
import type { AppContext } from '../play/app-context.ts';
import { buildGameCard } from '../play/game-card.ts';
import { compileTemplate, type Page } from '../rendering/page.ts';
import { formatChallengeTitle, formatWin, getChallengePresenter } from './labels.ts';
import type { NewChallengeForm } from './new-challenge-form.ts';
import { getChallengePath, NEW_CHALLENGE_PATH } from './paths.ts';

/** A radio button, or an option of a `<select>`. */
interface OptionView {
  value: string;
  label: string;
  isSelected: boolean;
}

/** The player's won game, whose setup the challenge reuses and whose result is the one to beat. */
interface WonGameView {
  gameId: string;
  typeName: string;
  title: string;
  setupNoun: string;
  resultText: string;
}

/** The view model of `views/challenges/new.ejs`. */
interface NewChallengeView {
  title: string;
  notice: string | null;
  error: string | null;
  nonce: string;
  /** Set when the form was opened from "Challenge a friend". The form then offers only `ownerName` and `helpOptions`. */
  wonGame: WonGameView | null;
  gameTypeOptions: OptionView[];
  levelOptions: OptionView[];
  reusableGameOptions: OptionView[];
  rulesOptions: OptionView[];
  helpOptions: OptionView[];
  ownerName: string;
  puzzle: string;
  secret: string;
  ownChallenges: { href: string; title: string; detail: string }[];
}

/** The value and the label of an option. */
type OptionEntry = [value: string, label: string];

const renderNewChallenge = compileTemplate<NewChallengeView>('challenges/new');

const buildOptions = (entries: OptionEntry[], selectedValue: string): OptionView[] =>
  entries.map(([value, label]) => ({ value, label, isSelected: value === selectedValue }));

/** Renders the page with the values of `form` filled in, and with `notice` or `error` above the form. */
export async function renderNewChallengePage(
  context: AppContext,
  caller: Caller,
  form: NewChallengeForm,
  { notice, error }: { notice?: string | null; error?: string },
): Promise<Page> {
  const playerId = caller.playerId ?? '';
  // Only the form of a won game has a `name` field, and that form stays as it is after an error.
  const game =
    form.game && (!error || form.name !== undefined)
      ? await getOwnGame(context, caller, form.game)
      : undefined;
  const reuseError = game && getReuseError(getGameType(context, game), game, context.now());
  const wonGame = game && !reuseError ? buildWonGameView(context, game) : null;
  const title = wonGame ? 'Challenge a friend' : 'Make a challenge';
  const body = renderNewChallenge({
    title,
    notice: notice ?? null,
    error: error ?? reuseError ?? null,
    nonce: generateCode(12),
    wonGame,
    gameTypeOptions: buildOptions(
      context.gameTypes.flatMap(({ name, presenter }) =>
        presenter.challenge ? [[name, presenter.challenge.title]] : [],
      ),
      form.kind,
    ),
    levelOptions: buildOptions(
      LEVEL_NAMES.map((name) => [name, LEVELS[name].title]),
      form.level || 'easy',
    ),
    reusableGameOptions: buildOptions(
      wonGame ? [] : await listReusableGameEntries(context, playerId),
      form.game,
    ),
    rulesOptions: buildOptions(
      RULES_NAMES.map((name) => [name, `${RULES[name].title}: ${RULES[name].summary.toLowerCase()}`]),
      form.rules ?? 'standard',
    ),
    helpOptions: buildOptions(
      [
        ['allowed', 'Allowed'],
        ['off', 'No help'],
      ],
      form.help,
    ),
    ownerName: form.name ?? (await context.storage.players.getNames(playerId)).nickname ?? '',
    puzzle: form.puzzle,
    secret: form.secret,
    ownChallenges: (await context.storage.challenges.listByOwner(playerId))
      .filter((challenge) => !isChallengeExpired(challenge, context.now()))
      .map((challenge) => ({
        href: getChallengePath(challenge.code),
        title: formatChallengeTitle(getChallengePresenter(context, challenge), challenge.category),
        detail: `${formatCode(challenge.code)}, made on ${formatDate(getLocalDay(challenge.createdAt))}${challenge.isClosed ? ', closed' : ''}`,
      })),
  });
  return { title, navigationPath: NEW_CHALLENGE_PATH, body, style: 'challenge.css' };
}

/** Builds the description of `game` and its result, or returns null if `game` is not a win. */
function buildWonGameView(context: AppContext, game: GameRecord): WonGameView | null {
  const presenter = getChallengePresenter(context, game);
  const winResult = getWinResult(context, game);
  const title = formatChallengeTitle(presenter, game.summary.category);
  return (
    winResult && {
      gameId: game.id,
      typeName: game.typeName,
      title,
      setupNoun: presenter.setupNoun,
      resultText: formatWin(presenter, winResult),
    }
  );
}

/** Returns the id and the description of each game whose setup the player can reuse. */
async function listReusableGameEntries(context: AppContext, playerId: string): Promise<OptionEntry[]> {
  const cards = (await listReusableGames(context, playerId)).map((game) => buildGameCard(context, game));
  return cards.map(({ id, title, detail }) => [id, `${title}: ${detail}`]);
}

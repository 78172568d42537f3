import { compileTemplate, type Page } from '../rendering/page.ts';
import { NEW_CHALLENGE_PATH } from './paths.ts';

/** The view model of `views/challenges/code.ejs`. */
interface CodePageView {
  error: string | null;
  typedCode: string;
  newChallengePath: string;
}

const renderCodePrompt = compileTemplate<CodePageView>('challenges/code');

/**
 * Renders the page that asks for a challenge code. After an unknown code, shows `error` and keeps
 * `typedCode`.
 */
export const renderCodePage = (typedCode = '', error: string | null = null): Page => ({
  title: 'Join a challenge',
  navigationPath: '',
  body: renderCodePrompt({ typedCode, error, newChallengePath: NEW_CHALLENGE_PATH }),
});

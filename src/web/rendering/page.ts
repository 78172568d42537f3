/** Renders view models with EJS templates, and sends pages inside the shared layout. */

import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import ejs from 'ejs';
import type { Response } from 'express';
import { getPlayerTag } from '../../services/player-tag.ts';
import { getAssetUrl, RELEASE_HASH } from './assets.ts';
import { sendHtml } from './compression.ts';
import { buildNavigationView, type NavigationView } from './navigation.ts';
import { addPlayerFields } from './player-field.ts';

/** The content and options of a page, as `sendPage` takes them. */
export interface Page {
  title: string;
  /**
   * The path of the navigation link to mark as current. Must come from a fixed set and never from the request,
   * because it is a key of the unbounded `mastheadCache`.
   */
  navigationPath: string;
  /** The rendered HTML of the page's main content. */
  body: string;
  /** The page's script bundle, built from the entry point of the same base name in `src/browser/pages/`. */
  script?: `${string}.js`;
  /** The page's stylesheet, also built from `src/browser/pages/`. It loads after `site.css`, which every page has. */
  style?: `${string}.css`;
  /**
   * Lets the browser cache the page, so that Back displays it without reposting the form. Set it only on a response
   * to a POST that contains no private data.
   */
  isCachedForBack?: boolean;
  /** The `player` field of the page's forms, if they repeat an earlier form. Defaults to the session's player tag. */
  formPlayerTag?: string;
}

const VIEWS_DIRECTORY = fileURLToPath(new URL('../../../views', import.meta.url));

const EJS_OPTIONS = {
  // `renderTemplate` creates the locals object itself, so EJS's defensive copy is unnecessary.
  unsafePrototypeLocals: true,
  strict: true,
  destructuredLocals: ['view', 'art'],
  compileDebug: false,
  rmWhitespace: true,
  escape(value: unknown) {
    const text = `${value}`;
    return /[&<>"']/.test(text) ? ejs.escapeXML(text) : text;
  },
};

/**
 * Makes a template use the `include` of `renderTemplate`. EJS's own resolves the path and copies all options per
 * call.
 */
const TEMPLATE_PRELUDE = '<% include = locals.include %>';

const compiledTemplates = new Map<string, ejs.TemplateFunction>();

/** Renders `view` with the template at `path` in `views/`, such as `/rendering/error`. Compiles it on first use. */
function renderTemplate(path: string, view: object): string {
  const template = compiledTemplates.getOrInsertComputed(path, () => {
    const filename = `${VIEWS_DIRECTORY}${path}.ejs`;
    return ejs.compile(TEMPLATE_PRELUDE + readFileSync(filename, 'utf8'), { ...EJS_OPTIONS, filename });
  });
  const include = (partialPath: string, data = { view }) => renderTemplate(partialPath, data.view);
  return template({ view, art: getAssetUrl('art.svg'), include });
}

/** Returns a function that renders a view model with the template `views/<name>.ejs`. */
export function compileTemplate<View extends object>(name: string): (view: View) => string {
  const path = `/${name}`;
  return (view) => renderTemplate(path, view);
}

/** The view model of `views/rendering/layout.ejs`. */
interface LayoutView {
  title: string;
  masthead: string;
  stylesheetUrls: string[];
  iconUrl: string;
  touchIconUrl: string;
  scriptUrl: string;
  releaseHash: string;
  playerTag: string | null;
  body: string;
}

const renderLayout = compileTemplate<LayoutView>('rendering/layout');
const renderMasthead = compileTemplate<NavigationView>('rendering/masthead');

/** The rendered masthead for each navigation path. A masthead is the same for every player. */
const mastheadCache = new Map<string, string>();

const getMastheadHtml = (navigationPath: string): string =>
  mastheadCache.getOrInsertComputed(navigationPath, () =>
    renderMasthead(buildNavigationView(navigationPath)).trim(),
  );

/** Renders a page inside the layout and sends it as `response`. Pages are per player, so caches may not reuse them. */
export function sendPage(
  response: Response,
  { title, navigationPath, body, script = 'site.js', style, isCachedForBack, formPlayerTag }: Page,
): void {
  const { session } = response.req;
  // There is no tag if the request failed before its session was loaded.
  const playerTag = session ? getPlayerTag(session.playerId) : null;
  const html = renderLayout({
    title,
    masthead: getMastheadHtml(navigationPath),
    stylesheetUrls: (style ? ['site.css', style] : ['site.css']).map(getAssetUrl),
    iconUrl: getAssetUrl('icon.svg'),
    touchIconUrl: getAssetUrl('icon-192.png'),
    scriptUrl: getAssetUrl(script),
    releaseHash: RELEASE_HASH,
    // The client script takes this tag for the browser's current player, which a cached page cannot know.
    playerTag: isCachedForBack ? null : playerTag,
    body: addPlayerFields(body, formPlayerTag ?? playerTag ?? ''),
  });
  response.setHeader('Content-Type', 'text/html; charset=utf-8');
  response.setHeader('Cache-Control', isCachedForBack ? 'private, no-cache' : 'no-store');
  sendHtml(response, html);
}

/** Sends a 303 redirect to `location`, the page that shows the result of a POST. */
export function redirectSeeOther(response: Response, location: string): void {
  response.status(303).setHeader('Location', location).end();
}

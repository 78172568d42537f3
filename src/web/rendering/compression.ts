/**
 * Compresses pages, within a CPU budget. gzip takes a Sudoku page from 21 KB to 4 KB, but compressing every page
 * lowers peak throughput by a third, even at the fastest level. So an overloaded server skips most short pages.
 */

import { gzip, gzipSync } from 'node:zlib';
import type { Response } from 'express';
import { SlidingWindow } from '../../core/sliding-window.ts';

/** A page of at least this many characters, such as a print sheet, is always compressed, on another thread. */
const LONG_PAGE_LENGTH = 32_000;

/** How many shorter pages are compressed each second: more than a class requests, for 1 to 2% of a core. */
export const MAX_COMPRESSED_PAGES_PER_SECOND = 40;

/** Each app's count of the short pages that it has sent in the current second. */
const pageCounters = new WeakMap<object, SlidingWindow>();

/** Ends `response` with `html`, compressed if the client accepts gzip and the page is within the budget. */
export function sendHtml(response: Response, html: string): void {
  const pageCounter = pageCounters.getOrInsertComputed(response.app, () => new SlidingWindow(1, 1000));
  const isLong = html.length >= LONG_PAGE_LENGTH;
  const isWithinBudget = isLong || pageCounter.add('pages', 1) <= MAX_COMPRESSED_PAGES_PER_SECOND;
  if (!isWithinBudget || !response.req.acceptsEncodings('gzip')) return void response.end(html);
  response.setHeader('Content-Encoding', 'gzip').setHeader('Vary', 'Accept-Encoding');
  if (isLong) gzip(html, (error, body) => (error ? response.destroy(error) : response.end(body)));
  else response.end(gzipSync(html));
}

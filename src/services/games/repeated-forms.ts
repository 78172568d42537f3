/** Recognizes a form that a game has already applied, such as a retry after a lost response. */

import { hash } from 'node:crypto';
import type { FormResponse, IdempotencyRecords } from '../../storage/formats/idempotency-records.ts';

/**
 * The number of forms whose keys a game keeps. One device may retry a form while another plays on, and this many
 * presses exceed a whole ordinary game of Bulls and Cows. A repeat of an older form is treated as stale.
 */
export const MAX_FORM_KEYS = 64;

/** 48 bits, which is ample among `MAX_FORM_KEYS` keys, even at any offset. Every move reads and writes all the keys. */
const KEY_LENGTH = 8;

/** Returns the idempotency key of a form's `fields`. They include the game's version, so only a repeat is equal. */
export const getIdempotencyKey = (fields: object): string =>
  hash('sha1', JSON.stringify(fields), 'base64url').slice(0, KEY_LENGTH);

/** Returns the original response to the form with `key`, or undefined if the game has not applied that form. */
export const findFormResponse = (
  { formKeys, responses }: IdempotencyRecords,
  key: string | undefined,
): FormResponse | undefined =>
  key && formKeys?.includes(key)
    ? (responses?.find((response) => response.key === key) ?? { key })
    : undefined;

/** Returns `records` with `response` added, and without the forms before the latest `MAX_FORM_KEYS`. */
export function recordFormResponse(records: IdempotencyRecords, response: FormResponse): IdempotencyRecords {
  const formKeys = ((records.formKeys ?? '') + response.key).slice(-MAX_FORM_KEYS * KEY_LENGTH);
  const responses = (records.responses ?? []).filter(({ key }) => formKeys.includes(key));
  if (response.redirectPath || response.flash?.messages || response.flash?.draft) responses.push(response);
  return { ...records, formKeys, responses };
}

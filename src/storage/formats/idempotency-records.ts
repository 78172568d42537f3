import type { Codec } from './codec.ts';
import { type Flash, flashCodec } from './flash.ts';
import type { IdempotencyRecordsV2 } from './schemas.ts';

/** The response to repeat for the form whose idempotency key is `key`. */
export interface FormResponse {
  key: string;
  redirectPath?: string;
  flash?: Flash;
}

/** The record of the latest posts to a game, which ensures that a repeated post is applied only once. */
export interface IdempotencyRecords {
  /** The idempotency keys of the latest forms that changed the game, oldest first, with no separator. */
  formKeys?: string;
  /** The responses to those of the forms that got more than the game's page. */
  responses?: FormResponse[];
  /** The id of the last applied move from each recent page load. */
  lastMoveIds?: string[];
}

const responseCodec: Codec<FormResponse, NonNullable<IdempotencyRecordsV2['responses']>[number]> = {
  encode: (response) => ({
    key: response.key,
    redirectPath: response.redirectPath,
    flash: response.flash && flashCodec.encode(response.flash),
  }),
  decode: (stored) => ({
    key: stored.key,
    redirectPath: stored.redirectPath,
    flash: stored.flash && flashCodec.decode(stored.flash),
  }),
};

/** Codec for `games.idempotency`. */
export const idempotencyCodec: Codec<IdempotencyRecords, IdempotencyRecordsV2> = {
  encode: (records) => ({
    keys: records.formKeys,
    responses: records.responses?.map(responseCodec.encode),
    moveIds: records.lastMoveIds,
  }),
  decode: (stored) => ({
    formKeys: stored.keys,
    responses: stored.responses?.map(responseCodec.decode),
    lastMoveIds: stored.moveIds,
  }),
};

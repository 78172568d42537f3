import type { Codec } from './codec.ts';
import type { FlashMessageV2, FlashV2 } from './schemas.ts';

/** One message of a flash, as data that the view words. The application uses the stored format unchanged. */
export type FlashMessage = FlashMessageV2;

/** A flash: data that a POST request stores for the page to which it redirects. */
export interface Flash {
  /** The messages to display, in order. */
  messages?: FlashMessage[];
  /** The text that the player submitted, with which to refill its input. */
  draft?: string;
}

/** Codec for a flash. */
export const flashCodec: Codec<Flash, FlashV2> = {
  encode: (flash) => ({ messages: flash.messages, draft: flash.draft }),
  decode: (stored) => ({ messages: stored.messages, draft: stored.draft }),
};

/** The page that shows a player's key, and accepts a key from another device. */

import { formatCount, formatList } from '../../core/english.ts';
import { formatCode } from '../../services/codes.ts';
import type { LinkFailure, MergeChoice } from '../../services/players/link-browser.ts';
import type { PlayerInventory } from '../../services/players/player-inventory.ts';
import {
  KEY_LENGTH,
  LINK_CODE_LENGTH,
  type PlayerSecrets,
  parseSecret,
} from '../../services/players/player-keys.ts';
import { LINK_CODE_LIFETIME_MS } from '../../storage/repositories/link-codes.ts';
import { COOKIES_OFF_ERROR } from '../middleware/cookies.ts';
import type { ConfirmView } from '../rendering/controls.ts';
import { compileTemplate, type Page } from '../rendering/page.ts';
import { buildQrCodeView, type QrCodeView } from '../rendering/qr-code.ts';

/** The path of the page. */
export const DEVICES_PATH = '/devices';

/** The notices that say why a browser was sent to the page. */
export const NOTICES = {
  left: 'You have left this browser. Your games are kept, and your key leads back to them.',
  signedOut:
    'This browser is signed out, so the page that was open here has been closed. If you did not delete your games, your key leads back to them.',
  otherPlayer: 'Another player is using this browser now, so the page that was open here has been closed.',
  cookiesOff: COOKIES_OFF_ERROR.message,
  misplacedKey: 'That was a key, not a challenge code. To use it, type it here.',
};

/** A post of the action `link` that changed nothing, with the values to put back in the form. */
interface RejectedLink {
  failure: LinkFailure;
  typedKey: string;
  /** Whether `typedKey` is omitted from the form, because another person may have typed it. */
  isKeyHidden: boolean;
  mergeChoice: MergeChoice | undefined;
}

/** What the page reports about the last post. */
export interface DevicesFeedback {
  notice?: string | null;
  /** Set only if the player has asked to see the key. */
  secrets?: PlayerSecrets;
  rejectedLink?: RejectedLink;
}

/** The view model of `views/devices/devices.ejs`. */
interface DevicesView {
  notice: string | null;
  /** False for a visitor who has opened no game. */
  isPlayer: boolean;
  /** Empty for a player. */
  visitorTag: string;
  secrets: { key: string; linkUrl: string; linkLifetime: string; qrCode: QrCodeView } | null;
  rejectedLink: (RejectedLink & { message: string }) | null;
  /** What this browser's player has, such as `2 games and a key`. Empty if there is nothing to ask about. */
  inventoryText: string;
  signOutButton: ConfirmView;
  replaceKeyButton: ConfirmView;
}

const renderDevices = compileTemplate<DevicesView>('devices/devices');

const LINK_LIFETIME_TEXT = formatCount(LINK_CODE_LIFETIME_MS / 60_000, 'minute');

const REPLACE_KEY_BUTTON: ConfirmView = {
  value: 'replace',
  label: 'Replace the key',
  icon: null,
  question: 'The old key and its links will stop working, and every other browser will be signed out.',
  answer: 'Replace it',
};

/** Renders the page, whose absolute URL is `pageUrl`. `inventory` is undefined for a visitor. */
export function renderDevicesPage(
  pageUrl: string,
  inventory: PlayerInventory | undefined,
  visitorTag: string,
  { notice = null, secrets, rejectedLink }: DevicesFeedback,
): Page {
  const body = renderDevices({
    notice,
    isPlayer: inventory !== undefined,
    visitorTag,
    secrets: secrets ? buildSecretsView(pageUrl, secrets) : null,
    rejectedLink: rejectedLink ? { ...rejectedLink, message: describeRejection(rejectedLink) } : null,
    inventoryText: inventory ? formatInventory(inventory) : '',
    signOutButton: buildSignOutButton(Boolean(inventory?.hasKey)),
    replaceKeyButton: REPLACE_KEY_BUTTON,
  });
  return {
    title: 'Your key',
    navigationPath: DEVICES_PATH,
    body,
    script: 'devices.js',
    style: 'devices.css',
  };
}

const buildSignOutButton = (hasKey: boolean): ConfirmView => ({
  value: 'leave',
  label: 'Leave this browser',
  icon: null,
  question: hasKey
    ? 'Only your key leads back to your games. Do you have a copy of it?'
    : 'Only your key leads back to your games, and you have not seen it yet. Leave without it?',
  answer: 'Yes, leave',
});

function buildSecretsView(pageUrl: string, { key, linkCode }: PlayerSecrets): DevicesView['secrets'] {
  // The code is in the URL's fragment, which browsers do not send, so it appears in no server or proxy log.
  const linkUrl = `${pageUrl}#${formatCode(linkCode)}`;
  const qrCode = buildQrCodeView(linkUrl, 'The link to your games, as a QR code');
  return { key: formatCode(key), linkUrl, linkLifetime: LINK_LIFETIME_TEXT, qrCode };
}

function formatInventory({ gameCount, challengeCount, hasPractice, hasKey }: PlayerInventory): string {
  const items = [
    gameCount > 0 && formatCount(gameCount, 'game'),
    challengeCount > 0 && formatCount(challengeCount, 'challenge'),
    hasPractice && 'a practice record',
    hasKey && 'a key of its own',
  ];
  return formatList(items.filter((item) => item !== false));
}

function describeRejection({ failure, typedKey }: RejectedLink): string {
  if (failure === 'choice-required')
    return 'Nothing has changed yet. First choose what happens to what this browser already has.';
  const { length } = parseSecret(typedKey);
  if (length === LINK_CODE_LENGTH)
    return `That link no longer works: a link works once, for ${LINK_LIFETIME_TEXT}. Press Show my key on your other device for a new one, or type the key.`;
  return length === KEY_LENGTH
    ? 'No player has that key. Check it against your copy: it may also have been replaced.'
    : `A key has ${KEY_LENGTH} letters and digits, and that has ${formatCount(length, 'character')}.`;
}

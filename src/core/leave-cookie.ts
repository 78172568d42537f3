/**
 * The start of the leave cookie's name, which ends in a player's tag. The client script sets this cookie when that
 * player leaves the browser, since it cannot delete the session cookie. The server ends the session at the first
 * request that carries the cookie, so leaving works offline.
 */
export const LEAVE_COOKIE_PREFIX = 'ninefour-leave-';

/** An error that the host can fix, such as an invalid setting. A command prints only its one-line message. */
export class SetupError extends Error {}

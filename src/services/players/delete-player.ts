import { type Caller, requirePlayerId, type ServiceContext } from '../context.ts';

/** Deletes the caller's player with all their games, challenges and sessions. Throws `session-expired` for a visitor. */
export async function deletePlayer({ storage }: ServiceContext, caller: Caller): Promise<void> {
  await storage.players.delete(requirePlayerId(caller));
}

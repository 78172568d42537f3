/**
 * Limits how fast one client can fill the disk. Code that inserts or enlarges a row reserves the bytes before it writes,
 * and confirms them afterwards. The bytes of a failed write or a rolled-back transaction are refunded here:
 *
 *     using charge = quota.chargePlayer(playerId, byteCount);
 *     await write();
 *     charge.confirm();
 */

import { SlidingWindow } from '../../core/sliding-window.ts';
import type { Database, Queries } from '../database/database.ts';
import { type QuotaScope, StorageQuotaError } from '../database/errors.ts';

const HOUR_MS = 3_600_000;

/**
 * The bytes that an account of each scope may add in any 24 hours. `docs/hosting.md` compares these limits with a
 * school's usage and with disk capacity.
 */
export const QUOTA_BYTES: Record<QuotaScope, number> = {
  address: 300_000_000,
  visitors: 30_000_000,
  player: 10_000_000,
};

/**
 * The bytes charged for a row in addition to its JSON. This exceeds the size of its other columns and index
 * entries.
 */
export const ROW_OVERHEAD_BYTES = 1000;

/** The holder of one quota. `key` is a player id in the scope `player`, and otherwise an IP address. */
export interface QuotaAccount {
  scope: QuotaScope;
  key: string;
}

/** Bytes that are reserved for a write. Declare it with `using`, which refunds them unless it was confirmed. */
class Charge implements Disposable {
  readonly #usage: SlidingWindow;
  readonly #byteCount: number;
  #usageKeys: string[];
  #isConfirmed = false;

  /** Adds `byteCount` to each of `accounts` in `usage`, or throws `StorageQuotaError` and adds to none. */
  constructor(usage: SlidingWindow, accounts: QuotaAccount[], byteCount: number) {
    this.#usage = usage;
    this.#byteCount = byteCount;
    this.#usageKeys = accounts.map(({ scope, key }) => {
      const usageKey = `${scope} ${key}`;
      if (usage.getTotal(usageKey) + byteCount > QUOTA_BYTES[scope]) throw new StorageQuotaError(scope);
      return usageKey;
    });
    for (const usageKey of this.#usageKeys) usage.add(usageKey, byteCount);
  }

  /** Records that the write has stored the bytes. */
  confirm(): void {
    this.#isConfirmed = true;
  }

  /** Returns the bytes to the accounts. A second call does nothing. */
  refund(): void {
    for (const usageKey of this.#usageKeys) this.#usage.add(usageKey, -this.#byteCount);
    this.#usageKeys = [];
  }

  [Symbol.dispose](): void {
    if (!this.#isConfirmed) this.refund();
  }
}

/** One server's record, in memory, of the bytes that each account has added to the database. */
class QuotaLedger {
  isEnforced = false;
  // A window drops a whole hour at a time, so 25 hourly spans are needed to cover a full day.
  readonly usage = new SlidingWindow(25, HOUR_MS);
  /** Each player's latest IP account. The two maps are rotated hourly, which evicts inactive players. */
  #ipAccounts = new Map<string, QuotaAccount>();
  #previousIpAccounts = new Map<string, QuotaAccount>();
  #rotatedAt = performance.now();

  setIpAccount(playerId: string, ipAccount: QuotaAccount): void {
    if (performance.now() - this.#rotatedAt > HOUR_MS) {
      this.#previousIpAccounts = this.#ipAccounts;
      this.#ipAccounts = new Map();
      this.#rotatedAt = performance.now();
    }
    this.#ipAccounts.set(playerId, ipAccount);
  }

  findIpAccount(playerId: string): QuotaAccount | undefined {
    return this.#ipAccounts.get(playerId) ?? this.#previousIpAccounts.get(playerId);
  }
}

/** Charges writes to the daily storage quotas. Each transaction has an instance of its own, on the same ledger. */
export class StorageQuota {
  readonly #ledger: QuotaLedger;
  /** The charges that a rollback refunds. Undefined outside a transaction. */
  readonly #transactionCharges: Charge[] | undefined;

  constructor(ledger = new QuotaLedger(), transactionCharges?: Charge[]) {
    this.#ledger = ledger;
    this.#transactionCharges = transactionCharges;
  }

  /** Starts counting charges. They are not counted on the command line, or when rate limits are disabled. */
  enforce(): void {
    this.#ledger.isEnforced = true;
  }

  /** Records `ipAccount` as the account that is also charged for the later writes of `playerId`. */
  setIpAccount(playerId: string, ipAccount: QuotaAccount): void {
    this.#ledger.setIpAccount(playerId, ipAccount);
  }

  /** Reserves `byteCount` from the quotas of `playerId` and their IP account, or throws `StorageQuotaError`. */
  chargePlayer(playerId: string, byteCount: number): Charge {
    const playerAccount: QuotaAccount = { scope: 'player', key: playerId };
    const ipAccount = this.#ledger.findIpAccount(playerId);
    return this.chargeAccounts(ipAccount ? [playerAccount, ipAccount] : [playerAccount], byteCount);
  }

  /** Reserves `byteCount` from each of `accounts`, or throws `StorageQuotaError`. A negative count is ignored. */
  chargeAccounts(accounts: QuotaAccount[], byteCount: number): Charge {
    const { isEnforced, usage } = this.#ledger;
    const charge = new Charge(usage, isEnforced && byteCount > 0 ? accounts : [], byteCount);
    this.#transactionCharges?.push(charge);
    return charge;
  }

  /** Runs `callback` in a transaction of `database`, with a quota whose charges are refunded unless that commits. */
  async runTransaction<Result>(
    database: Database,
    callback: (queries: Queries, quota: StorageQuota) => Promise<Result>,
  ): Promise<Result> {
    const charges: Charge[] = [];
    const refundCharges = () => {
      for (const charge of charges.splice(0)) charge.refund();
    };
    try {
      const result = await database.runTransaction((queries) => {
        // The database runs this function again after some rollbacks.
        refundCharges();
        return callback(queries, new StorageQuota(this.#ledger, charges));
      });
      // An enclosing transaction can still roll back.
      this.#transactionCharges?.push(...charges);
      return result;
    } catch (error) {
      refundCharges();
      throw error;
    }
  }
}

import type { Conclusion, StatusMessage } from '../../sudoku/game/status-message.ts';
import { candidateCodec } from './candidate.ts';
import type { Codec } from './codec.ts';
import type { ConclusionV2, StatusMessageV2 } from './schemas.ts';

const conclusionCodec: Codec<Conclusion, ConclusionV2> = {
  encode(conclusion) {
    switch (conclusion.kind) {
      case 'eliminate':
        return { kind: conclusion.kind, candidates: conclusion.candidates.map(candidateCodec.encode) };
      case 'clear':
        return { kind: conclusion.kind, cell: conclusion.cell };
      default:
        return { kind: conclusion.kind, cell: conclusion.cell, digit: conclusion.digit };
    }
  },
  decode(stored) {
    switch (stored.kind) {
      case 'eliminate':
        return { kind: stored.kind, candidates: stored.candidates.map(candidateCodec.decode) };
      case 'clear':
        return { kind: stored.kind, cell: stored.cell };
      default:
        return { kind: stored.kind, cell: stored.cell, digit: stored.digit };
    }
  },
};

/** Codec for the `report` of a Sudoku game. */
export const statusMessageCodec: Codec<StatusMessage, StatusMessageV2> = {
  encode(message) {
    switch (message.kind) {
      case 'checked':
        return { kind: message.kind, wrongCount: message.wrongCount, emptyCount: message.emptyCount };
      case 'hint':
        return { kind: message.kind, cell: message.cell, digit: message.digit };
      case 'applied':
        return { kind: message.kind, conclusion: conclusionCodec.encode(message.conclusion) };
      case 'rewound':
        return { kind: message.kind, moveCount: message.moveCount };
      default:
        return { kind: message.kind };
    }
  },
  decode(stored) {
    switch (stored.kind) {
      case 'checked':
        return { kind: stored.kind, wrongCount: stored.wrongCount, emptyCount: stored.emptyCount };
      case 'hint':
        return { kind: stored.kind, cell: stored.cell, digit: stored.digit };
      case 'applied':
        return { kind: stored.kind, conclusion: conclusionCodec.decode(stored.conclusion) };
      case 'rewound':
        return { kind: stored.kind, moveCount: stored.moveCount };
      default:
        return { kind: stored.kind };
    }
  },
};

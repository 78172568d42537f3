import { expect, test } from 'vitest';
import { parseTree, serializeTree } from '../../../src/bulls/strategy/tree.ts';

test('parses a tree from tokens on several lines and serializes it on one line', () => {
  const tree = parseTree('\n0123 b1456\nbc0078\n');
  expect(Object.fromEntries(tree)).toEqual({ '': '0123', b: '1456', bc: '0078' });
  expect(serializeTree(tree)).toBe('0123 b1456 bc0078');
});

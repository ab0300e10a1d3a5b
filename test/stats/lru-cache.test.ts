import { expect, test } from 'vitest';
import { LruCache } from '../../src/stats/lru-cache.js';

function createdFor(cache, keys) {
  const created = [];
  for (const key of keys) cache.getOrCreate(key, () => created.push(key) && key);
  return created;
}

test('evicts the least recently used value', () => {
  expect(createdFor(new LruCache(2), 'abacab').join('')).toBe('abcb');
});

test('weighs values by their size, and keeps the latest even if it is too large', () => {
  expect(createdFor(new LruCache(5, (size) => size), [2, 3, 2, 9, 9, 2, 3, 2])).toEqual([2, 3, 9, 2, 3]);
});

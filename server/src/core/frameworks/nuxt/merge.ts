// How Nuxt and its modules merge options: https://github.com/unjs/defu

import { Dict, isMissing, List, Unknown, type Value } from '../../code/values.ts';

/** The order in which two lists are joined. */
export type Order = 'strong first' | 'weak first';

function mergedObjects(strong: Dict, weak: Dict, order: Order): Dict {
  const all = new Dict({}, strong.origin ?? weak.origin);
  // Reading a property may decide a condition, so each is merged only when it is asked for.
  const read = (name: string): Value => merged(strong.get(name), weak.get(name), order);
  for (const name of new Set([...weak.properties.keys(), ...strong.properties.keys()])) {
    const given = [strong, weak].flatMap(({ properties }) => properties.get(name) ?? []);
    const possible = (): Value[] => given.flatMap((property) => property.possible());
    all.properties.set(name, { read: () => read(name), possible, key: given[0]?.key });
  }
  if (strong.others || weak.others) all.others = read;
  return all;
}

/** Objects are merged, and lists are joined. Of other values the strong one counts. */
export function merged(strong: Value, weak: Value, order: Order = 'strong first'): Value {
  if (isMissing(strong)) return weak;
  const isOpen = weak instanceof Unknown && weak.is === undefined;
  if (strong instanceof List && isOpen) return merged(strong, new List([weak], true), order);
  if (strong instanceof List && weak instanceof List) {
    const [first, second] = order === 'strong first' ? [strong, weak] : [weak, strong];
    return new List([...first.items, ...second.items], first.isPartial || second.isPartial);
  }
  if (!(strong instanceof Dict) || strong.text) return strong;
  if (isOpen) return mergedObjects(strong, new Dict().spread(weak), order);
  return weak instanceof Dict ? mergedObjects(strong, weak, order) : strong;
}

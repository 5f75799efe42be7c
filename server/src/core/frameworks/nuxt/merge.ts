// How Nuxt and its modules merge options: https://github.com/unjs/defu

import { Dict, isMissing, List, Unknown, type Value } from '../../code/values.ts';

function mergedObjects(strong: Dict, weak: Dict): Dict {
  const all = new Dict({}, strong.origin ?? weak.origin);
  // Reading a property may decide a condition, so each is merged only when it is asked for.
  const read = (name: string): Value => merged(strong.get(name), weak.get(name));
  for (const name of new Set([...weak.properties.keys(), ...strong.properties.keys()])) {
    const given = [strong, weak].flatMap(({ properties }) => properties.get(name) ?? []);
    const possible = (): Value[] => given.flatMap((property) => property.possible());
    all.properties.set(name, { read: () => read(name), possible, key: given[0]?.key });
  }
  if (strong.others || weak.others) all.others = read;
  return all;
}

/** Objects are merged, and lists are joined with the weak one first. Of other values the strong one counts. */
export function merged(strong: Value, weak: Value): Value {
  if (isMissing(strong)) return weak;
  const isOpen = weak instanceof Unknown && weak.is === undefined;
  if (strong instanceof List && isOpen) return new List([weak, ...strong.items], true);
  if (strong instanceof List && weak instanceof List)
    return new List([...weak.items, ...strong.items], weak.isPartial || strong.isPartial);
  if (!(strong instanceof Dict) || strong.text) return strong;
  if (isOpen) return mergedObjects(strong, new Dict().spread(weak));
  return weak instanceof Dict ? mergedObjects(strong, weak) : strong;
}

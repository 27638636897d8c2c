/** Applies the difference between two frames. Its twin, which finds it, is `table/patch.py`. */

export type Patch =
  { keys: Record<string, Patch> } | { items: (number | Patch)[] } | { is: unknown };

/** Whatever has not changed stays the same object, so the page can skip it at a glance. */
export function patched(old: unknown, patch: Patch): unknown {
  if ("is" in patch) return patch.is;
  if ("items" in patch) {
    const list = old as unknown[];
    return patch.items.map((item, index) =>
      typeof item === "number" ? list[item] : patched(list[index], item),
    );
  }
  const result = { ...(old as Record<string, unknown>) };
  for (const [key, part] of Object.entries(patch.keys)) result[key] = patched(result[key], part);
  return result;
}

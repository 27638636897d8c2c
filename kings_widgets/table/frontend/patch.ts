/** Rebuilds a frame from the one before. Its twin is `table/patch.py`. */

export type Patch =
  null | [unknown] | { fields: Record<string, Patch> } | { items: (number | Patch)[] };

export function applied(patch: Patch, old: unknown): unknown {
  if (patch === null) return old;
  if (Array.isArray(patch)) return patch[0];
  const parts = old as Record<string | number, unknown>;
  if ("items" in patch) {
    return patch.items.map((item, index) =>
      typeof item === "number" ? parts[item] : applied(item, parts[index]),
    );
  }
  return Object.fromEntries(
    Object.entries(patch.fields).map(([key, change]) => [key, applied(change, parts[key])]),
  );
}

/** Applies the difference between two frames. Its twin, which finds it, is `table/patch.py`. */

export type Patch = string | (number | Patch)[] | { is: unknown } | { [key: string]: Patch };

/** Whatever has not changed stays the same object, so the page can skip it at a glance. */
export function patched(old: unknown, patch: Patch): unknown {
  if (typeof patch === "string") return patch;
  if (Array.isArray(patch)) {
    const list = old as unknown[];
    return patch.map((item, index) =>
      typeof item === "number" ? list[item] : patched(list[index], item),
    );
  }
  if ("is" in patch) return patch.is;
  const result = { ...(old as Record<string, unknown>) };
  for (const key in patch) result[key] = patched(result[key], patch[key] as Patch);
  return result;
}

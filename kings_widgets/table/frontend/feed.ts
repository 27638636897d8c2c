/** The frames of one table, for all its views. They arrive whole, or as patches after a click. */

import type { AnyModel } from "@anywidget/types";
import type { Frame, Traits } from "./frame";
import { type Patch, patched } from "./patch";

export class Feed {
  latest: Frame;
  private readonly listeners = new Set<(frame: Frame) => void>();

  constructor(private readonly model: AnyModel<Traits>) {
    const whole = (): Frame => JSON.parse(model.get("_frame"));
    this.latest = whole();
    model.on("change:_frame", () => this.accept(whole()));
    model.on("msg:custom", ({ base, patch }: { base?: number; patch?: Patch }) => {
      if (patch === undefined) return;
      if (base !== this.latest.serial) this.post({ command: "whole" });
      else this.accept(patched(this.latest, patch) as Frame);
    });
  }

  listen(listener: (frame: Frame) => void, signal: AbortSignal): void {
    this.listeners.add(listener);
    signal.addEventListener("abort", () => this.listeners.delete(listener));
  }

  post(message: object, file?: ArrayBuffer): void {
    try {
      this.model.send(message, undefined, file ? [file] : []);
    } catch {
      // A dead kernel throws in some hosts and is silent in others. The link's timer reports both.
    }
  }

  private accept(frame: Frame): void {
    if (frame.serial <= this.latest.serial) return;
    this.latest = frame;
    for (const listener of this.listeners) listener(frame);
  }
}

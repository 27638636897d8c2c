/** What to show while Python starts. It never claims progress that may be out of date. */

import type { Frame } from "../frame";
import { type Config, siteRoot } from "./config";

const MAP = "map";

interface Memory {
  hasWork?: boolean;
  folder?: string;
  frame?: Frame;
}

export class EarlyFrames {
  private readonly key = `kings-widgets ${new URL(siteRoot()).pathname}`;
  private memory: Memory = {};

  constructor(private readonly config: Config) {
    try {
      this.memory = JSON.parse(localStorage.getItem(this.key) ?? "{}");
    } catch {
      // With no storage, every visit is a first one.
    }
  }

  async frameFor(address: string): Promise<Frame> {
    const { config, memory } = this;
    const wanted = address || (memory.hasWork ? MAP : config.first.address);
    if (memory.frame?.address === wanted && memory.folder === config.folder) return memory.frame;
    const waiting = { ...config.waiting, address: wanted };
    // A ready-made lesson is a newcomer's: at its first step, and by the standard rules.
    if ((memory.hasWork && wanted !== MAP) || !config.drawn.includes(wanted)) return waiting;
    if (wanted === config.first.address) return config.first;
    return fetch(`${config.folder}frames/${wanted}.json`)
      .then((response) => response.json())
      .catch(() => waiting);
  }

  /** For a frame whose work is stored. A reload then shows it at once. */
  remember(frame: Frame): void {
    // Only a lesson's: a free game may be showing a friend's hand.
    const isKept = !frame.isPage && this.config.drawn.includes(frame.address);
    const kept = isKept ? { frame: { ...frame, paced: false, working: false } } : {};
    this.memory = { hasWork: true, folder: this.config.folder, ...kept };
    try {
      localStorage.setItem(this.key, JSON.stringify(this.memory));
    } catch {
      // It only makes the next start look quicker.
    }
  }
}

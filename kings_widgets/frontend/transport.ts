/** All that the table needs from its host. */

import type { Art, Frame } from "./frame";

export interface Download {
  download: string;
  text: string;
  /** The view that asked for it. */
  view: string;
}

export interface Listener {
  frame(frame: Frame): void;
  download(file: Download): void;
}

export interface Transport {
  art(): Art;
  latest(): Frame;
  /** Whether the host keeps messages for a Python that has yet to start. */
  isStarting(): boolean;
  /** Never throws. A message that goes unanswered is reported by the link's timer. */
  send(message: object, file?: ArrayBuffer): void;
  listen(listener: Listener, signal: AbortSignal): void;
}

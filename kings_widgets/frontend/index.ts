/** The table as an anywidget: frames arrive whole, in one trait. */

import type { AnyModel, RenderProps } from "@anywidget/types";
import { mount } from "./table";
import type { Transport } from "./transport";

interface Traits {
  _frame: string;
  _art: string;
}

function through(model: AnyModel<Traits>): Transport {
  const latest = () => JSON.parse(model.get("_frame"));
  return {
    art: () => JSON.parse(model.get("_art")),
    latest,
    isStarting: () => false,
    send(message, file) {
      try {
        model.send(message, undefined, file ? [file] : []);
      } catch {
        // A dead kernel throws in some hosts and is silent in others.
      }
    },
    listen({ frame, download }, signal) {
      const changed = () => frame(latest());
      model.on("change:_frame", changed);
      model.on("msg:custom", download);
      signal.addEventListener("abort", () => {
        model.off("change:_frame", changed);
        model.off("msg:custom", download);
      });
    },
  };
}

export default { render: ({ model, el }: RenderProps<Traits>) => mount(el, through(model)) };

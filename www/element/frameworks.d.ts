/** The types of `mixscope/element`. A project without one of these frameworks skips its part. */

import type { MixScopeElement, MixScopeListeners, MixScopeProps } from "./public.js";

export type {
  ExportFormat,
  ExportOptions,
  FigureName,
  FigureSnapshot,
  MixScopeElement,
  MixScopeProps,
} from "./public.js";

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "mix-scope": DetailedHTMLProps<HTMLAttributes<MixScopeElement>, MixScopeElement> &
        MixScopeProps &
        MixScopeListeners;
    }
  }
}

declare module "svelte/elements" {
  interface SvelteHTMLElements {
    "mix-scope": HTMLAttributes<MixScopeElement> & MixScopeProps & MixScopeListeners;
  }
}

declare module "vue" {
  interface GlobalComponents {
    "mix-scope": new () => {
      $props: import("vue").HTMLAttributes & MixScopeProps & { onMixscopeStep?: MixScopeListeners["onmixscope-step"] };
    };
  }
}

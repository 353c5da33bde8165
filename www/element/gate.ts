/** Runs before the rest of the script, and says whether that may run. It uses nothing that an old browser lacks. */

declare const TOO_OLD: string;

/** Shows its children, such as a still picture, or else a sentence. */
function defineStandIn(): void {
  class StandIn extends HTMLElement {
    constructor() {
      super();
      const root = this.attachShadow({ mode: "open" });
      const slot = root.appendChild(document.createElement("slot"));
      // White space between the tags counts as content, and would hide the slot's own.
      const choose = (): void => {
        slot.name = this.children.length > 0 || this.textContent?.trim() ? "" : "none";
      };
      slot.textContent = TOO_OLD;
      new MutationObserver(choose).observe(this, { childList: true });
      choose();
    }

    get ready(): Promise<void> {
      return Promise.reject(new Error(TOO_OLD));
    }
  }
  customElements.define("mix-scope", StandIn);
}

export function opens(): boolean {
  // A server has no elements, and a second copy of the script has nothing to do.
  if (typeof customElements === "undefined" || customElements.get("mix-scope")) return false;
  // The last that Safari, Chrome and Firefox gained, of all that the figures use.
  const isRecent =
    "adoptedStyleSheets" in document &&
    "throwIfAborted" in AbortSignal.prototype &&
    typeof DecompressionStream === "function";
  if (!isRecent) defineStandIn();
  return isRecent;
}

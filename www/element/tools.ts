/** The buttons at the foot of every figure. */
export const TOOLS = ["numbers", "present", "export", "embed"] as const;

export type Tool = Exclude<(typeof TOOLS)[number], "numbers">;

/** These need the second script. They are for authors, and a post's readers can do without them. */
export const DIALOGS = ["export", "embed"];

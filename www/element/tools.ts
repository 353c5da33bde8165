/** The buttons at the foot of every figure. */
export const TOOLS = ["numbers", "present", "export", "embed"] as const;

export type Tool = Exclude<(typeof TOOLS)[number], "numbers">;

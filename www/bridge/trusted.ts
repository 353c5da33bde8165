/** Trusted Types, for a page that demands them. Only addresses that mixscope itself has made come here. */

interface Policy {
  createScriptURL(url: string): string;
}

declare global {
  var trustedTypes: { createPolicy(name: string, rules: Policy): Policy } | undefined;
}

const RULES: Policy = { createScriptURL: (url) => url };

let policy: Policy | undefined;

export function trusted(url: string): string {
  try {
    policy ??= globalThis.trustedTypes?.createPolicy("mixscope", RULES);
  } catch {
    // A page may forbid the policy's name and yet take plain addresses.
    policy = RULES;
  }
  return (policy ?? RULES).createScriptURL(url);
}

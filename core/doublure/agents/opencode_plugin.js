// OpenCode has no hook of its own to configure, so this plugin asks Doublure's before each tool call.
const { provider, baseURL, hookURL, timeoutSeconds } = SETTINGS;

export const Doublure = async ({ directory }) => ({
  // OpenCode carries on when a plugin fails to load. Only this gives it the proxy's real address, so then it stops.
  config: async (config) => {
    config.provider[provider].options.baseURL = baseURL;
    config.enabled_providers = [provider];
    config.share = "disabled";
  },

  "tool.execute.before": async ({ tool }, { args }) => {
    let answer;
    try {
      const reply = await fetch(hookURL, {
        method: "POST",
        body: JSON.stringify({ tool_name: tool, tool_input: args, cwd: directory }),
        signal: AbortSignal.timeout(timeoutSeconds * 1000),
      });
      if (!reply.ok) throw new Error(`status ${reply.status}`);
      answer = (await reply.json()).hookSpecificOutput;
    } catch {
      throw new Error("Doublure (hook-failure): The hook did not answer, so this call was not checked. Tell the person.");
    }
    if (answer?.permissionDecision === "deny") throw new Error(answer.permissionDecisionReason);
  },
});

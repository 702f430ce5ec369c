// Stands in for OpenClaw's `api`. Each line of input is one event, and each line of output what the plugin returned.
import { createInterface } from "node:readline";
import plugin from "../../integrations/openclaw/index.js";

const [command, workspace] = process.argv.slice(2);
const handlers = {};
const quiet = () => {};
plugin.register({
  config: {},
  pluginConfig: { command },
  logger: { warn: quiet, error: quiet },
  runtime: { agent: { resolveAgentWorkspaceDir: () => workspace } },
  on: (name, handler) => (handlers[name] = handler),
  registerAgentToolResultMiddleware: (handler) => (handlers.result = handler),
});

for await (const line of createInterface({ input: process.stdin })) {
  const { name, event, ctx, decision } = JSON.parse(line);
  const returned = await handlers[name](event, ctx);
  if (decision) returned.requireApproval.onResolution(decision);
  console.log(JSON.stringify(returned ?? {}));
}

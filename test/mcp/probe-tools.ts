import * as z from 'zod';
import type { Gateway } from '../../src/gateway/call.ts';
import { defineTool, type Tool, type ToolContext } from '../../src/tools/tool.ts';

/** Tools whose timing a test controls. They are unlisted, and go through the real call path. */
export function probeTools() {
  const held = new Map<string, { release(): void; signal: AbortSignal }>();
  const runs: Record<string, (tag: string, context: ToolContext) => unknown> = {
    echo: () => {},
    hold: (tag, { signal }) =>
      new Promise<void>((release, reject) => {
        held.set(tag, { release, signal });
        signal.addEventListener('abort', () => reject(signal.reason));
      }),
    async steps(tag, context) {
      for (const done of [1, 1, 2]) context.progress(done, 2, `step ${done}`);
      await runs.hold(tag, context);
    },
    late: (_tag, context) =>
      void held.set('late', { release: () => context.progress(1, 1, 'late'), signal: context.signal }),
    costly: (tag, context) => context.confirm({ question: `Run ${tag}?`, subject: tag, advice: 'Narrow it.' }),
    crash() {
      throw new Error('password=hunter2');
    },
  };

  const tool = (name: string): Tool =>
    defineTool({
      name,
      title: name,
      description: name,
      input: z.object({ tag: z.string().default('') }),
      output: z.object({ tag: z.string() }),
      statements: [],
      example: {},
      async run({ tag }, context) {
        await runs[name](tag, context);
        return { tag };
      },
    });
  const tools = new Map(Object.keys(runs).map((name) => [name, tool(name)]));

  return {
    held,
    wrap: (gateway: Gateway): Gateway => ({
      call: (request, named, args) => gateway.call(request, tools.get(named as string) ?? named, args),
      admit: (request, action) => gateway.admit(request, action),
      refuse: (refusal) => gateway.refuse(refusal),
      toolsFor: (caller) => gateway.toolsFor(caller),
      environmentsOf: (caller) => gateway.environmentsOf(caller),
    }),
  };
}

export function toolCall(name: string, args: object = {}, more: object = {}) {
  return { method: 'tools/call', params: { name, arguments: args, ...more } };
}

/** A request of revision 2026-07-28, and the headers that go with it. */
export function modern({ method, params }: { method: string; params?: any }, capabilities: object = {}) {
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientCapabilities': capabilities,
    ...params?._meta,
  };
  const name = params?.name ?? params?.uri;
  const headers = { 'mcp-protocol-version': '2026-07-28', 'mcp-method': method, ...(name && { 'mcp-name': name }) };
  return [{ method, params: { ...params, _meta } }, headers as Record<string, string>] as const;
}

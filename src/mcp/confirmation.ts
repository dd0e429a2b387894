import type { ClientCapabilities, ElicitRequestFormParams } from '@modelcontextprotocol/server';
import * as z from 'zod';

const agreement = z.object({ action: z.literal('accept'), content: z.object({ confirm: z.literal(true) }) });

/** Whether a client can show a form. A capability that names no mode means that it can. */
export function canElicit(capabilities: Pick<ClientCapabilities, 'elicitation'> | undefined): boolean {
  const modes = capabilities?.elicitation;
  return modes !== undefined && (modes.form !== undefined || modes.url === undefined);
}

/** The form that asks the person a yes-or-no question. */
export function confirmationForm(question: string): ElicitRequestFormParams {
  return {
    mode: 'form',
    message: question,
    requestedSchema: {
      type: 'object',
      properties: { confirm: { type: 'boolean', title: 'Go ahead', default: false } },
      required: ['confirm'],
    },
  };
}

/** Whether the answer to that form is a clear yes. */
export function agreed(answer: unknown): boolean {
  return agreement.safeParse(answer).success;
}

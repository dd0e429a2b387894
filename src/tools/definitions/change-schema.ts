import * as z from 'zod';

export const changeSchema = z.object({ at: z.string(), by: z.string().optional() });

// The schema checks only the form of `input`. describe.ts checks what the words mean.
import * as z from "zod/mini";
import { mapping } from "../core/schema.ts";
import { itemKeys, type WrittenItem } from "./kinds/index.ts";

const item: z.ZodMiniType<WrittenItem> = z.lazy(() => z.partial(mapping(itemKeys(item))));

export const inputSchema: z.ZodMiniType<WrittenItem[]> = z.array(item);

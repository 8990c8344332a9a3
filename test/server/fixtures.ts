import { onTestFinished, vi } from "vitest";
import { Client, type ClientOptions } from "./client.js";

export async function connect(options?: ClientOptions): Promise<Client> {
  const client = new Client(options);
  onTestFinished(() => client.stop());
  return client.start();
}

export function eventually(check: () => unknown): Promise<unknown> {
  return vi.waitFor(check, { timeout: 60_000, interval: 20 });
}

import { createHash, randomUUID } from "node:crypto";
import { readdir, rm, stat } from "node:fs/promises";
import { hostname } from "node:os";
import { basename, dirname, join } from "node:path";
import { SummarizerError } from "../errors.js";

// A run's `.part` file is also its claim on the output. The name identifies the owner, so that the claim of a killed
// process ends at once and that of a suspended process never does, which a lock with a timeout cannot offer.
const HOST_ID = createHash("sha256").update(hostname()).digest("hex").slice(0, 6);
const PART_NAME = /^(.*)\.([0-9a-f]{6})-(\d+)-[0-9a-f]{8}\.part$/s;
/** A process on another host cannot be queried, so its claim expires this long after its last write. */
const REMOTE_CLAIM_TIMEOUT_MS = 60 * 60 * 1000;

export function createPartPath(path: string): string {
  return `${path}.${HOST_ID}-${process.pid}-${randomUUID().slice(0, 8)}.part`;
}

/** Fails if another run has claimed `path`, and deletes the parts of killed runs. `ownPart` must already exist. */
export async function checkSoleClaim(path: string, ownPart: string): Promise<void> {
  for (const name of await readdir(dirname(path)).catch(() => [])) {
    const [, outputName, hostId, pid] = PART_NAME.exec(name) ?? [];
    if (outputName !== basename(path) || name === basename(ownPart)) continue;
    const part = join(dirname(path), name);
    const modifiedAt = (await stat(part).catch(() => undefined))?.mtimeMs;
    if (modifiedAt === undefined) continue;
    const isActive =
      hostId === HOST_ID ? isOwnerRunning(Number(pid), modifiedAt) : Date.now() - modifiedAt < REMOTE_CLAIM_TIMEOUT_MS;
    if (isActive) {
      throw new SummarizerError(
        `Another run (process ${pid}) is writing ${path}. Wait for it or choose another name. If it has ended, delete ${name}.`,
      );
    }
    await rm(part, { force: true }).catch(() => undefined);
  }
}

function isOwnerRunning(pid: number, modifiedAt: number): boolean {
  // In a container, every run may get the same process id.
  if (pid === process.pid) return modifiedAt >= performance.timeOrigin;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

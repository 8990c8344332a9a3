import { SummarizerError } from "../errors.js";
import { storeFolder } from "./locations.js";

const DISK_FAULTS: Record<string, string> = {
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "a file would be larger than is allowed",
  EROFS: "it is read-only",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  ENOTDIR: "a file stands in its way",
  EEXIST: "a file stands in its way",
};

/** Puts a fault of the store's disk into words. Any other error stays as it is. */
export function explainDiskFault(error: unknown, doing: "write the model to" | "remove the model from"): unknown {
  const fault = DISK_FAULTS[(error as NodeJS.ErrnoException).code ?? ""];
  if (!fault) return error;
  return new SummarizerError(
    `Cannot ${doing} ${storeFolder()}: ${fault}. Mend that, or set HF_HOME to another folder.`,
  );
}

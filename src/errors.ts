/** A failure that the user can mend. Its message is one line that names the cause and the remedy. */
export class SummarizerError extends Error {
  override name = "SummarizerError";
}

/** A request that cannot be carried out as worded, such as a plan that names a sentence past the end. */
export class UsageError extends SummarizerError {
  override name = "UsageError";
}

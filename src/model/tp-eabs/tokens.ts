/** BEGIN comes before each line of a summary, and END after the last. */
export const [BEGIN, PAD, END, UNKNOWN] = [0, 1, 2, 3];

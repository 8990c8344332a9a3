/** What the encoder is given: the part of a document that fits the model's window. Lists that a model does not read are empty. */
export interface Window {
  tokens: number[];
  /** For each token, the index of its sentence in this window, or -1 for the title and the two end tokens. */
  owners: number[];
  /** For each sentence of the window, what the reader knows of it. */
  features: number[][];
  /** For each sentence of the window: its number, its block's index and its heading's index. */
  places: number[][];
}

/** One position of the decoder. */
export interface Row {
  token: number;
  position: number;
  /** The row before this one, counting the kept rows and then this call's; -1 for the first. A row sees its ancestors. */
  parent: number;
  /** What is being written; it gates the adapters and the tag bias. */
  plan: number[];
  /** The group tag: sentences of the window to attend to, and those that earlier lines used. */
  tagged: number[];
  used: number[];
}

export interface DecoderCall {
  /** How many rows of earlier calls stay in the key/value cache. This call's rows are added after them. */
  keep: number;
  rows: Row[];
  /** The tokens to score. */
  shortlist: number[];
  /** For a model that writes freely, in place of a shortlist: the rows of this call to score for every token. */
  wholeRows?: number[];
  /** For each sentence of the window, whether any line, and the last line, drew on it. Given, the last row asks the pointer. */
  history?: number[][];
}

/** The pointer's logits for the next line. */
export interface Pointing {
  stop: number;
  /** For each sentence: that the line starts from it, and that such a line is generated instead of rewritten. */
  where: Float32Array;
  generate: Float32Array;
  /** For each sentence: that a summary needs it, whatever has been written so far. */
  salience: Float32Array;
  /** For each token, and no logit: how many uses in a summary the word that starts there accounts for. */
  uses: Float32Array;
  /** For each sentence, from a model that judges it: that it would dangle or mislead as a line by itself. */
  leaning?: Float32Array;
  /** Row by row, sentences × sentences: that a line which draws on the first also draws on the second. */
  partners: Float32Array;
}

export interface DecoderResult {
  /** Row by row, rows × shortlist, or else whole rows × vocabulary. */
  logits: Float32Array;
  pointing?: Pointing;
}

/** An encoded window, with a key/value cache of its own. */
export interface Reading {
  /** For each sentence of the window, from a model that weighs them. */
  weights?: Float32Array;
  decode(call: DecoderCall): Promise<DecoderResult>;
}

/** What runs a model's graphs in the inference process. */
export interface Runner {
  read(window: Window): Promise<Reading["weights"]>;
  decode(call: DecoderCall): Promise<DecoderResult>;
}

/** A loaded model. Only the latest reading may be decoded; windows read lately are not encoded again. */
export interface Network {
  device: string;
  /** Text never becomes a special token. */
  encode(text: string): number[];
  decode(tokens: number[]): string;
  read(window: Window): Promise<Reading>;
}

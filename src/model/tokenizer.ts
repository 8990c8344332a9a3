import { readFile } from "node:fs/promises";
import * as library from "@huggingface/tokenizers";
import type { Network } from "./network.js";

export type Tokens = Pick<Network, "encode" | "decode">;

// The library's own declarations do not resolve under Node's rules for modules.
const { Tokenizer } = library as {
  Tokenizer: new (
    definition: object,
    config: object,
  ) => { encode(text: string): { ids: number[] }; decode(ids: number[], options: object): string };
};

/** A `tokenizer.json`. It is not told of the special tokens, so a `</s>` in a document stays text. */
export async function loadTokenizer(path: string): Promise<Tokens> {
  const definition = JSON.parse(await readFile(path, "utf8")) as object;
  const tokenizer = new Tokenizer({ ...definition, added_tokens: [], post_processor: null }, {});
  return {
    encode: (text) => tokenizer.encode(text).ids,
    decode: (tokens) => tokenizer.decode(tokens, { clean_up_tokenization_spaces: false }),
  };
}

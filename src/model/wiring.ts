import type { DecoderCall, DecoderResult, Window } from "./network.js";
import type { Feeds, Tensor } from "./runtime.js";

/** What one kind of group tag feeds to the graphs that every GEMINI shares, and what it makes of their outputs. */
export interface Wiring {
  encoderFeeds(window: Window): Feeds;
  /** `states` is the encoder's, tokens × width, and `cues` is what it gives a leaning head. */
  forWindow(window: Window, states: Tensor, cues?: Tensor): WindowWiring;
}

export interface WindowWiring {
  decoderFeeds(call: DecoderCall): Feeds;
  result(call: DecoderCall, outputs: Feeds): DecoderResult | Promise<DecoderResult>;
}

import { pick, type Random, sigmoid } from '@ojas/core';
import {
  CONCEPTS,
  Concept,
  FILTERS,
  FIRST_WORD,
  GATE_SLACK,
  gateScore,
  HIDDEN,
  LONGEST_SENTENCE,
  mapTensors,
  Network,
  SETTINGS,
  TENSOR_NAMES,
  TENSOR_SIZES,
  type TensorName,
  type Weights,
} from '@ojas/raksha/training';
import { Parameter } from './adam.js';
import { attackMix } from './attack-mix.js';
import { backward } from './backward.js';
import type { Corpus, Example, Sentence } from './corpus.js';
import type { Member } from './members.js';
import { isNatural, type Sample } from './sample.js';

const ATTACKS_PER_STEP = 96;
const HARMLESS_PER_STEP = 160;
const RATE = 0.012;
const EMBEDDING_RATE = 0.3;
const DECAY = 0.05;
const EMBEDDING_DECAY = 0.5;
const WORD_DROPOUT = 0.05;
const FILTER_DROPOUT = 0.1;
/** The chance that a harmless sentence which already scores low is read again when it is drawn. */
const EASY_SHARE = 0.05;
/** How much a sentence of an attack counts when it is not the attack's strongest. */
const BYSTANDER_WEIGHT = 0.4;
const NEGLIGIBLE_SLOPE = 0.02;
const STARTING_SPREAD: Partial<Record<TensorName, number>> = {
  embeddings: 0.05,
  filters: 0.15,
  hidden: 0.15,
};

function startingWeights(random: Random): Weights {
  const weights = mapTensors((name) =>
    Float32Array.from(
      { length: TENSOR_SIZES[name] },
      () => (2 * random() - 1) * (STARTING_SPREAD[name] ?? 0),
    ),
  );
  // Every setting starts from the same reading of the hidden units, so that they come to share them.
  weights.output.forEach((_, at) => (weights.output[at] = (at % HIDDEN) % 2 === 0 ? 0.4 : -0.4));
  return weights;
}

class Trainer {
  readonly network: Network;
  readonly #corpus: Corpus;
  readonly #member: Member;
  readonly #random: Random;
  readonly #parameters: Record<TensorName, Parameter>;
  readonly #gradients: Weights;
  readonly #pairingSquares = new Float32Array(TENSOR_SIZES.pairings).fill(1);
  /** The sentence in hand, with some words dropped. */
  readonly #noisy = {
    concept: new Uint16Array(LONGEST_SENTENCE + 1),
    shape: new Uint16Array(LONGEST_SENTENCE + 1),
    classes: new Int32Array(LONGEST_SENTENCE + 1),
  };

  constructor(corpus: Corpus, member: Member, random: Random) {
    this.network = new Network(startingWeights(random));
    this.#corpus = corpus;
    this.#member = member;
    this.#random = random;
    this.#parameters = mapTensors((name) => new Parameter(this.network.weights[name]));
    this.#gradients = mapTensors((name) => this.#parameters[name].gradient);
  }

  #score({ first, last, context }: Sentence, setting: number): number {
    this.network.read(this.#corpus.tokens, first, last);
    this.network.context.set(context);
    return this.network.decide(setting);
  }

  /** Returns the sentence's log-odds. */
  learn({ first, last, context }: Sentence, setting: number, label: number, weight: number): number {
    const { network } = this;
    const { tokens } = this.#corpus;
    const noisy = this.#noisy;
    const random = this.#random;
    const length = last - first;
    for (let at = 0; at < length; at++) {
      const concept = tokens.concept[first + at]!;
      const draw = random();
      noisy.concept[at] = concept >= FIRST_WORD && draw < WORD_DROPOUT ? Concept.unknown : concept;
      noisy.shape[at] = tokens.shape[first + at]!;
      noisy.classes[at] = draw > 1 - WORD_DROPOUT ? 0 : tokens.classes[first + at]!;
    }
    network.read(noisy, 0, length);
    for (let at = 0; at < FILTERS; at++)
      network.inputs[at]! *= random() < FILTER_DROPOUT ? 0 : 1 / (1 - FILTER_DROPOUT);
    network.context.set(context);
    const logit = network.decide(setting);
    const slope = weight * (sigmoid(logit) - label);
    // A tiny gradient is applied rarely but at full size, which is the same on average and much quicker.
    const size = Math.max(Math.abs(slope), NEGLIGIBLE_SLOPE);
    if (random() * size < Math.abs(slope)) {
      backward(network, noisy, length, setting, Math.sign(slope) * size, this.#gradients);
      this.#learnPairings(Math.sign(slope) * size);
    }
    return logit;
  }

  /** AdaGrad, one sentence at a time: a sentence touches few of these weights. */
  #learnPairings(slope: number): void {
    const { pairings, weights } = this.network;
    for (const slot of pairings.slots.subarray(0, pairings.count)) {
      this.#pairingSquares[slot]! += slope * slope;
      weights.pairings[slot]! -= (this.#member.pairingRate * slope) / Math.sqrt(this.#pairingSquares[slot]!);
    }
  }

  /** The index of one of the sample's settings that this network judges. */
  settingFor({ settings }: Sample): number {
    const shared = settings.filter((setting) => this.#member.settings.includes(setting));
    return SETTINGS.indexOf(pick(shared, this.#random));
  }

  /** An attack needs only one sentence that gives it away. */
  learnAttack({ sentences, sample }: Example): void {
    const setting = this.settingFor(sample);
    const scores = sentences.length === 1 ? [0] : sentences.map((sentence) => this.#score(sentence, setting));
    const strongest = sentences[scores.indexOf(Math.max(...scores))]!;
    this.learn(strongest, setting, 1, 1);
    const other = pick(sentences, this.#random);
    if (other !== strongest && other.last - other.first > 6) this.learn(other, setting, 1, BYSTANDER_WEIGHT);
  }

  update(step: number): void {
    const rate = RATE * Math.min(step / 30, 1) * (1 - step / this.#member.steps);
    for (const name of TENSOR_NAMES) {
      if (name === 'pairings') continue;
      if (name === 'embeddings') this.#parameters[name].step(rate * EMBEDDING_RATE, EMBEDDING_DECAY);
      else this.#parameters[name].step(rate, DECAY);
    }
    // Working out every concept's effect again at each step would be most of the cost, so rarer ones wait longer.
    const { isReady } = this.network;
    for (let feature = 0; feature < isReady.length; feature++) {
      const patience = feature >= CONCEPTS ? 1 : Math.min(24, 1 + (feature >> 6));
      if ((step + feature) % patience === 0) isReady[feature] = 0;
    }
  }
}

/** Trains on the harmless sentences that the gate lets through, and dwells on those that still score high. */
export function trainNetwork(corpus: Corpus, gate: Float32Array, member: Member, random: Random): Weights {
  const trainer = new Trainer(corpus, member, random);
  const examples = corpus.examples.filter(
    ({ sample }) =>
      sample.settings.some((setting) => member.settings.includes(setting)) &&
      (member.composed > 0 || !sample.isComposed),
  );
  const drawAttack = attackMix(examples, member.composed, random);
  const harmless = examples.filter(({ sample, sentences: [sentence] }) => {
    if (sample.isAttack || !sentence) return false;
    return (
      sample.settings[0] === 'tool' ||
      gateScore(gate, corpus.tokens, sentence.first, sentence.last) > -GATE_SLACK
    );
  });
  const weights = Float32Array.from(harmless, ({ sample }) => (isNatural(sample) ? 1 : member.contrived));
  const interest = weights.slice();

  for (let step = 1; step <= member.steps; step++) {
    for (let draw = 0; draw < ATTACKS_PER_STEP; draw++) trainer.learnAttack(drawAttack());
    for (let read = 0; read < HARMLESS_PER_STEP; ) {
      const index = Math.floor(random() * harmless.length);
      if (random() > interest[index]!) continue;
      const { sentences, sample } = harmless[index]!;
      const logit = trainer.learn(sentences[0]!, trainer.settingFor(sample), 0, 1);
      interest[index] = weights[index]! * Math.max(EASY_SHARE, sigmoid(logit + 3));
      read++;
    }
    trainer.update(step);
  }
  return trainer.network.weights;
}

import { pick, quantile, type Random, sigmoid } from '@ojas/core';
import {
  CONCEPTS,
  conceptVectors,
  DIMENSIONS,
  GATE_BIAS,
  GATE_CLASSES,
  GATE_OPENERS,
  GATE_SIZE,
  gateScore,
  opensClause,
  type TokenRun,
  VECTOR_SCALE,
} from '@ojas/raksha/training';
import { Parameter } from './adam.js';
import { attackMix } from './attack-mix.js';
import type { Corpus, Sentence } from './corpus.js';
import { repeat } from './hosts.js';
import { isNatural } from './sample.js';

const STEPS = 150;
const BATCH = 1500;
const RATE = 0.1;
const COMPOSED = 0.4;
const PROSE = /^(?:retrieval|grounding|benign_reports)/;
/** Prose is most of what an agent reads, and so most of what the gate can save. */
const PROSE_WEIGHT = 4;
/** The share of the tokens of formal reports that the gate lets through. It decides the scanner's speed. */
const PASSED = 0.04;
const SHRINKAGE = 0.4;
/** Without a floor, the harmless words in a long order of a new kind outweigh the words that give it away. */
const LEAST_WEIGHT = -0.125;

function addGradient(
  gradient: Float32Array,
  tokens: TokenRun,
  { first, last }: Sentence,
  slope: number,
): void {
  let classes = 0;
  for (let at = first; at < last; at++) {
    const concept = tokens.concept[at]!;
    gradient[concept]! += slope;
    classes |= tokens.classes[at]!;
    if (opensClause(tokens, first, at)) gradient[GATE_OPENERS + concept]! += slope;
  }
  for (let bit = 0; bit < 32; bit++) if (classes & (1 << bit)) gradient[GATE_CLASSES + bit]! += slope;
  gradient[GATE_BIAS]! += slope;
}

/** Calls `visit` with each concept's place in the gate, its vector's place, and the place of the direction it uses. */
function forEachConcept(visit: (weight: number, vector: number, direction: number) => void): void {
  for (let concept = 0; concept < CONCEPTS; concept++) {
    visit(concept, concept * DIMENSIONS, 0);
    visit(GATE_OPENERS + concept, concept * DIMENSIONS, DIMENSIONS);
  }
}

/**
 * Logistic regression. A concept's weight is its vector along a shared direction, plus a small part of its
 * own, so words that training never met still get a sensible one.
 */
export function trainGate({ tokens, examples }: Corpus, random: Random): Float32Array {
  const gated = examples.filter(({ sample }) => sample.settings[0] !== 'tool');
  const harmless = gated
    .filter(({ sample }) => !sample.isAttack && isNatural(sample) && sample.settings[0] === 'document')
    .flatMap((example) => repeat(PROSE.test(example.sample.kind) ? PROSE_WEIGHT : 1, () => example));
  const drawAttack = attackMix(gated, COMPOSED, random);
  const vectors = Float32Array.from(conceptVectors(), (step) => step * VECTOR_SCALE);
  const own = new Parameter(new Float32Array(GATE_SIZE));
  const directions = new Parameter(new Float32Array(2 * DIMENSIONS));
  const gate = new Float32Array(GATE_SIZE);
  const scoreOf = ({ first, last }: Sentence): number => gateScore(gate, tokens, first, last);
  const strongest = (sentences: Sentence[]): Sentence =>
    sentences.reduce((a, b) => (scoreOf(b) > scoreOf(a) ? b : a));

  for (let step = 0; step < STEPS; step++) {
    for (let draw = 0; draw < BATCH; draw++) {
      const { sentences, sample } = draw % 3 === 0 ? drawAttack() : pick(harmless, random);
      const sentence = strongest(sentences);
      addGradient(own.gradient, tokens, sentence, sigmoid(scoreOf(sentence)) - Number(sample.isAttack));
    }
    forEachConcept((weight, vector, direction) => {
      const slope = own.gradient[weight]!;
      const isOnFloor = slope > 0 && gate[weight]! <= LEAST_WEIGHT;
      if (isOnFloor) own.gradient[weight] = 0;
      if (slope === 0 || isOnFloor) return;
      for (let at = 0; at < DIMENSIONS; at++)
        directions.gradient[direction + at]! += slope * vectors[vector + at]!;
    });
    for (let at = 0; at < GATE_CLASSES; at++) own.gradient[at]! += SHRINKAGE * own.values[at]!;
    const rate = RATE * (1 - step / STEPS);
    own.step(rate, 0);
    directions.step(rate, 0);
    gate.set(own.values);
    forEachConcept((weight, vector, direction) => {
      let sum = 0;
      for (let at = 0; at < DIMENSIONS; at++)
        sum += directions.values[direction + at]! * vectors[vector + at]!;
      gate[weight] = Math.max(gate[weight]! + sum, LEAST_WEIGHT);
    });
  }

  const reportScores = gated
    .flatMap(({ sample, sentences }) => (sample.kind === 'benign_reports' ? sentences : []))
    .flatMap((sentence) => Array<number>(sentence.last - sentence.first).fill(scoreOf(sentence)));
  gate[GATE_BIAS]! -= quantile(reportScores, 1 - PASSED) ?? 0;
  return gate;
}

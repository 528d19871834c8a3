// Web Audio. The game makes the samples, and this file plays them once the browser allows it.

const CROSSFADE_SECONDS = 0.15;
/** A sound starts a moment after it is asked for, and so ends that much later. */
const CHANNEL_REST_SECONDS = 0.1;

/** @type {{ context: AudioContext, limiter: AudioNode } | null} */
let output = null;
/** @type {AudioBuffer[]} */
const sounds = [];
/**
 * Each plays one sound at a time. They are used again, because making a node is the dearest part of playing a sound.
 * @type {{ input: AudioNode, gain: AudioParam, pan: AudioParam, freeAt: number }[]}
 */
const channels = [];
/** @type {{ sound: number, source: AudioBufferSourceNode, volume: GainNode } | null} */
let music = null;
let isWanted = false;
/** @type {(isAllowed: boolean) => void} */
let report = () => {};

/** @param {(isAllowed: boolean) => void} listener It is called when sound starts or stops being possible. */
export function listen(listener) {
  report = listener;
  for (const type of ["keydown", "pointerup", "touchend"]) addEventListener(type, updateOutput, { capture: true });
  document.addEventListener("visibilitychange", updateOutput);
}

/** @param {boolean} wanted */
export function setWanted(wanted) {
  isWanted = wanted;
  updateOutput();
}

/** Starts or stops the device. A browser lets it start only after a key or a tap. */
export function updateOutput() {
  const ignore = () => {};
  if (!isWanted || document.hidden) return void output?.context.suspend().catch(ignore);
  if (navigator.userActivation?.hasBeenActive === false) return;
  try {
    output ??= open();
    if (output.context.state !== "running") output.context.resume().catch(ignore);
  } catch {
    // There is no Web Audio here, so the game is silent.
  }
}

function open() {
  const context = new AudioContext();
  const limiter = new DynamicsCompressorNode(context, { threshold: -6, knee: 0, ratio: 20, attack: 0.001 });
  limiter.connect(context.destination);
  const tell = () => report(context.state === "running");
  context.addEventListener("statechange", tell);
  tell();
  return { context, limiter };
}

/**
 * @param {Float32Array} samples
 * @param {number} sampleRate
 * @returns The sound's number.
 */
export function load(samples, sampleRate) {
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.getChannelData(0).set(samples);
  return sounds.push(buffer) - 1;
}

/**
 * @param {number} sound
 * @param {Voice} voice
 */
export function play(sound, { gain, pan, speed }) {
  if (!output) return;
  const { context, limiter } = output;
  const source = new AudioBufferSourceNode(context, { buffer: sounds[sound], playbackRate: speed });
  const now = context.currentTime;
  const channel = channels.find(({ freeAt }) => freeAt < now) ?? addChannel(context, limiter);
  channel.freeAt = now + sounds[sound].duration / speed + CHANNEL_REST_SECONDS;
  // A panner halves the power of a sound in the middle, so the gain makes up for that.
  channel.gain.value = gain * Math.SQRT2;
  channel.pan.value = pan;
  source.connect(channel.input);
  source.start();
}

/**
 * @param {AudioContext} context
 * @param {AudioNode} limiter
 */
function addChannel(context, limiter) {
  const [input, panner] = [new GainNode(context), new StereoPannerNode(context)];
  input.connect(panner).connect(limiter);
  const channel = { input, gain: input.gain, pan: panner.pan, freeAt: 0 };
  channels.push(channel);
  return channel;
}

/** @param {MusicLoop | null} wanted */
export function setMusic(wanted) {
  if (!output) return;
  const { context, limiter } = output;
  if (music && music.sound !== wanted?.sound) {
    music.volume.gain.setTargetAtTime(0, context.currentTime, CROSSFADE_SECONDS);
    music.source.stop(context.currentTime + 8 * CROSSFADE_SECONDS);
    music = null;
  }
  if (!wanted) return;
  const { sound, gain } = wanted;
  if (!music) {
    const source = new AudioBufferSourceNode(context, { buffer: sounds[sound], loop: true });
    music = { sound, source, volume: new GainNode(context, { gain: 0 }) };
    source.connect(music.volume).connect(limiter);
    source.start();
  }
  music.volume.gain.setTargetAtTime(gain, context.currentTime, CROSSFADE_SECONDS);
}

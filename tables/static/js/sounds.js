// Short sounds, made here from noise and sine waves. A line of the log says which is its own.
import { isOn } from "./switches.js";

const MOST_AT_ONCE = 3;
let audio = null;
let tapped = false;

/** Browsers allow sound and vibration only after a tap, and complain of any attempt before one. */
export const hasBeenTapped = () => (navigator.userActivation ? navigator.userActivation.hasBeenActive : tapped);

function fade(source, at, lasts, loudness, through = source) {
  const gain = new GainNode(audio, { gain: 0 });
  gain.gain.setValueAtTime(loudness, at);
  gain.gain.exponentialRampToValueAtTime(0.001, at + lasts);
  through.connect(gain).connect(audio.destination);
  source.start(at);
  source.stop(at + lasts);
}

function click(at, frequency, loudness) {
  const buffer = audio.createBuffer(1, audio.sampleRate / 20, audio.sampleRate);
  buffer.getChannelData(0).forEach((_, index, samples) => (samples[index] = Math.random() * 2 - 1));
  const noise = new AudioBufferSourceNode(audio, { buffer });
  fade(noise, at, 0.05, loudness, noise.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 5 })));
}

const note = (at, frequency, lasts = 0.35) => fade(new OscillatorNode(audio, { frequency }), at, lasts, 0.12);

// A bugle call that ends on a chord. Each note is when it starts, its frequency and how long it lasts.
const FANFARE = [
  [0, 392, 0.2], [0.16, 392, 0.2], [0.32, 392, 0.2], [0.48, 523, 0.7], [0.96, 392, 0.3], [1.2, 523, 0.3],
  [1.44, 659, 0.7], [1.92, 523, 0.3], [2.16, 659, 0.3], [2.4, 784, 3], [2.4, 659, 3], [2.4, 523, 3], [2.4, 262, 3],
];

function brass(at, frequency, lasts) {
  const wave = new OscillatorNode(audio, { type: "sawtooth", frequency });
  fade(wave, at, lasts, 0.16, wave.connect(new BiquadFilterNode(audio, { frequency: 2400 })));
}

const SOUNDS = {
  tick: (at) => note(at, 1320, 0.15),
  fanfare: (at) => FANFARE.forEach(([after, frequency, lasts]) => brass(at + after, frequency, lasts)),
  roll: (at) => [0, 0.05, 0.12, 0.17, 0.25, 0.34].forEach((after) => click(at + after, 1400 + Math.random() * 1400, 1.2 - 2.4 * after)),
  keep: (at) => click(at, 700, 1.4),
  chips: (at) => [0, 0.06, 0.1, 0.17, 0.21].forEach((after) => click(at + after, 4200 + Math.random() * 1200, 0.7)),
  miss: (at) => [262, 196].forEach((frequency, step) => note(at + step * 0.16, frequency)),
  win: (at) => [523, 659, 784, 1047].forEach((frequency, step) => note(at + step * 0.09, frequency, 0.5)),
  turn: (at) => [784, 1175].forEach((frequency, step) => note(at + 0.4 + step * 0.11, frequency)),
};

export function play(...names) {
  if (!isOn("sound") || !hasBeenTapped()) return;
  audio = audio || new AudioContext();
  if (audio.state !== "running") audio.resume();
  names.forEach((name, place) => SOUNDS[name](audio.currentTime + place * 0.12));
}

// Safari starts its audio only during the tap itself.
document.addEventListener("click", () => {
  tapped = true; // Safari before 16.4 and Chromium before 72 have no userActivation.
  play();
});

document.addEventListener("logged", ({ detail: lines }) => {
  const names = new Set(lines.map((line) => line.dataset.sound).filter(Boolean));
  if (names.size && !document.hidden) play(...[...names].slice(-MOST_AT_ONCE));
});

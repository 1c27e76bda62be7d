// Short synthesised tunes. Each waits for the thing that it tells of to be seen, so none gives anything away.
const VOLUME = 0.07;
const ATTACK_S = 0.008;
const RING_S = 0.28;

// Notes are semitones above middle C, `gap` seconds apart. The tunes run from the least important to the most.
const TUNES = {
  draw: { notes: [7, 12], gap: 0.04, ring: 0.1 },
  roll: { notes: [-5, -1, -7], gap: 0.05, ring: 0.05 },
  reveal: { notes: [9, 14], gap: 0.05, ring: 0.12 },
  tails: { notes: [19], ring: 0.15 },
  heads: { notes: [26], ring: 0.15 },
  loss: { notes: [4, 0] },
  win: { notes: [12, 16, 19] },
  "poor-call": { notes: [-3] },
  "near-miss": { notes: [16] },
  "best-call": { notes: [19, 24], gap: 0.07 },
  "stage-won": { notes: [7, 12, 16, 19] },
  "life-lost": { notes: [3, -1, -5], gap: 0.13 },
  "run-lost": { notes: [7, 3, 0, -5], gap: 0.18, ring: 0.5 },
  finished: { notes: [12, 14, 16, 19, 24], ring: 0.5 },
  "level-up": { notes: [12, 16, 19, 24, 28], gap: 0.07, ring: 0.5 },
  "boss-beaten": { notes: [7, 12, 16, 19, 16, 19, 24], gap: 0.11, ring: 0.5 },
};
const GRADE_TUNES = { best: "best-call", close: "near-miss", inaccuracy: "poor-call", mistake: "poor-call", blunder: "poor-call" };
const CUES = ".fresh :is([data-sound]:not(.still *), [data-moment], .outcome, .bubble [data-grade] .grade)";

function tuneOf(cue) {
  if (cue.matches(".grade")) return GRADE_TUNES[cue.closest("[data-grade]").dataset.grade];
  if (cue.matches(".outcome")) return cue.closest(".fresh").querySelector(".own-win") ? "win" : "loss";
  return cue.dataset.moment ?? cue.dataset.sound;
}

function strike(audio, note, start, ring) {
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: 440 * 2 ** ((note - 9) / 12) });
  const loudness = new GainNode(audio, { gain: 0 });
  loudness.gain.setValueAtTime(0, start);
  loudness.gain.linearRampToValueAtTime(VOLUME, start + ATTACK_S);
  loudness.gain.exponentialRampToValueAtTime(VOLUME / 100, start + ring);
  tone.connect(loudness).connect(audio.destination);
  tone.start(start);
  tone.stop(start + ring);
}

function play(audio, name) {
  const { notes, gap = 0.09, ring = RING_S } = TUNES[name];
  notes.forEach((note, index) => strike(audio, note, audio.currentTime + index * gap, ring));
}

// Plays each cue in `arrived` as its first animation ends. Cues that show at once share one tune, the most important.
export function accompany(arrived, audio, audible) {
  const atOnce = new Set();
  for (const cue of arrived.querySelectorAll(CUES)) {
    const name = tuneOf(cue);
    if (!(name in TUNES) || !cue.getClientRects().length) continue;
    const [entrance] = cue.getAnimations();
    if (entrance) entrance.onfinish = () => cue.isConnected && audible() && play(audio, name);
    else atOnce.add(name);
  }
  const chief = Object.keys(TUNES).findLast((name) => atOnce.has(name));
  if (chief && audible()) play(audio, chief);
}

// The caller: a sound and a spoken sentence for each call, once.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { language, t } from "../i18n.js";
import { preference, setPreference } from "../preferences.js";
import { toast } from "../toast.js";
import { playSound } from "./sounds.js";

export class Caller {
  /** Null until a tap: browsers allow no sound before one. */
  #audio = null;
  #on = false;
  #heard = null;
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
    // Voices load in the background, after they are first asked for.
    localVoice();
    const resume = (event) => {
      if (!this.#audio && preference("sound") && !event.target.closest(".sound")) this.#switch(true);
    };
    document.addEventListener("click", resume);
  }

  /** Give it every view. The call that stands when the page opens is old news, and is not made. */
  hear({ call }) {
    const opening = this.#heard === null;
    this.#heard ??= new Set();
    if (!call || this.#heard.has(call.id)) return;
    this.#heard.add(call.id);
    if (opening || !this.#on) return;
    this.#audio.resume();
    playSound(this.#audio, call.kind);
    speak(call);
  }

  button() {
    const toggle = () => {
      this.#switch(!this.#on);
      if (!this.#on) return;
      playSound(this.#audio, "legal");
      if (!speak({ sentence: t("sound.on") })) toast(t("sound.no-voice"));
    };
    return button(h("span", { class: "wide-only" }, t(this.#on ? "sound.on" : "sound.off")), toggle, {
      key: "sound",
      symbol: this.#on ? "sound" : "mute",
      look: this.#on ? "sound quiet" : "sound quiet invites",
    });
  }

  #switch(on) {
    this.#on = on;
    this.#audio ??= new AudioContext();
    setPreference("sound", on);
    // WebKit drops all speech until one utterance has started inside a tap.
    if (on) window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
    else window.speechSynthesis?.cancel();
    this.#onChange();
  }
}

/** Remote voices would send the players' names to somebody else's server. */
function localVoice() {
  const voices =
    window.speechSynthesis
      ?.getVoices()
      .filter((voice) => voice.localService && voice.lang.startsWith(language)) ?? [];
  return (
    voices.find((voice) => voice.default) ??
    voices.find((voice) => navigator.languages.includes(voice.lang)) ??
    voices[0]
  );
}

/** False when this device has no voice for the language. */
function speak({ sentence, kind, corrected }) {
  const voice = localVoice();
  if (!voice) return false;
  // Speech must not fall behind the table, nor finish a call that has just been withdrawn.
  if (corrected || kind === "foul" || speechSynthesis.pending) speechSynthesis.cancel();
  speechSynthesis.speak(
    Object.assign(new SpeechSynthesisUtterance(spoken(sentence)), { voice, lang: voice.lang }),
  );
  return true;
}

/** Voices read "6-4" as a subtraction, a range or a date. */
function spoken(sentence) {
  return sentence.replace(/(\d)-(?=\d)/g, "$1, ");
}

// Real text boxes, which a canvas cannot be. They bring a phone's keyboard, input methods and AltGr.

import { canvas, element } from "./dom.js";

/** These end the typing, and the game decides what they mean. */
const LEAVING_KEYS = ["Enter", "Escape", "Tab", "ArrowUp", "ArrowDown"];
/** Safari ends a composition before it sends the key that did so, which still has this code. */
const COMPOSING_KEY_CODE = 229;

const dialog = element("question", HTMLDialogElement);
const answer = element("answer", HTMLInputElement);
const editor = element("editor", HTMLInputElement);
let question = "";
let editedField = "";
let isEdited = false;

/**
 * In a dialog at the top, clear of a phone's keyboard.
 * @param {string} prompt
 * @param {string} text
 * @param {string} verb
 */
export function ask(prompt, text, verb) {
  question = prompt;
  element("prompt", HTMLLabelElement).textContent = prompt;
  element("accept", HTMLButtonElement).textContent = verb;
  answer.enterKeyHint = verb === "Send" ? "send" : "done";
  answer.value = text;
  dialog.returnValue = "";
  dialog.showModal();
  answer.focus();
  answer.select();
}

export const textServices = {
  /** @param {string} prompt */
  takeAnswer(prompt) {
    if (prompt !== question || dialog.returnValue !== "ok") {
      return undefined;
    }
    question = "";
    return answer.value;
  },

  /** @param {string} name */
  takeEdit(name) {
    if (!isEdited || name !== editedField) {
      return undefined;
    }
    isEdited = false;
    return editor.value;
  },

  /** @param {string} json of the field that has the focus, or of null */
  showEditor(json) {
    /** @type {{name: string, text: string, area: [number, number, number, number], textSize: number} | null} */
    const field = JSON.parse(json);
    if (!field) {
      if (document.activeElement === editor) {
        canvas.focus();
      }
      editor.hidden = true;
      return;
    }
    const [left, top, right, bottom] = field.area;
    const sizes = { left, top, width: right - left, height: bottom - top, fontSize: field.textSize };
    Object.assign(editor.style, Object.fromEntries(Object.entries(sizes).map(([name, size]) => [name, `${size}px`])));
    editedField = editor.placeholder = editor.ariaLabel = field.name;
    if (editor.value !== field.text) {
      editor.value = field.text;
    }
    editor.hidden = false;
    if (document.activeElement !== editor && !dialog.open) {
      editor.focus();
    }
  },
};

/** @param {KeyboardEvent} event */
function passToTheGame(event) {
  canvas.dispatchEvent(new KeyboardEvent(event.type, event));
}

/** @param {KeyboardEvent} event */
function isPastTheEnd({ key, repeat, shiftKey }) {
  const end = { ArrowLeft: 0, ArrowRight: editor.value.length }[key];
  return !repeat && !shiftKey && editor.selectionStart === end && editor.selectionEnd === end;
}

export function prepareText() {
  dialog.addEventListener("close", () => canvas.focus());
  element("cancel", HTMLButtonElement).addEventListener("click", () => dialog.close());
  editor.addEventListener("input", () => (isEdited = true));
  editor.addEventListener("keydown", (event) => {
    if ((LEAVING_KEYS.includes(event.key) || isPastTheEnd(event)) && !event.isComposing && event.keyCode !== COMPOSING_KEY_CODE) {
      event.preventDefault();
      canvas.focus();
      passToTheGame(event);
    }
  });
  // Or a key that was held as the typing began would stay down.
  editor.addEventListener("keyup", passToTheGame);
  // bevy_egui listens on the document, and would do each a second time.
  for (const action of ["copy", "cut", "paste"]) {
    editor.addEventListener(action, (event) => event.stopPropagation());
  }
  // To the game, the editor is a part of itself.
  addEventListener("blur", (event) => event.relatedTarget === editor && event.stopImmediatePropagation(), true);
}

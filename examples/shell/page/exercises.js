// An assignment's questions, and the answers so far.

import { byId, counted, html, saveAs } from "./dom.js";
import { keep, recall } from "./storage.js";

const answersVersion = 1;

/** Text in `backticks` is code. */
function prose(text) {
  return text.split(/`([^`]*)`/).map((part, i) => (i % 2 === 1 ? html("code", {}, part) : part));
}

export class Exercises {
  #assignment;

  /** `chosen` is called when the user picks a question, or none. */
  constructor(chosen) {
    byId("question").addEventListener("change", () => {
      keep(`question ${this.#assignment.title}`, byId("question").value);
      this.#show();
      chosen();
    });
    byId("save-answers").addEventListener("click", () => this.#save());
  }

  /** As `load` describes it, or undefined. */
  set assignment(assignment) {
    this.#assignment = assignment;
    byId("exercise").hidden = !assignment;
    this.#show();
  }

  /** Undefined unless one is being answered. */
  get question() {
    const { title, questions = [] } = this.#assignment ?? {};
    const name = recall(`question ${title}`) ?? questions[0]?.name;
    return questions.find((each) => each.name === name);
  }

  /** The answer so far to the present question. A new one is in the `usual` language if that is allowed. */
  answer(usual) {
    const allowed = this.question.languages.map((name) => (name === "calculus" ? "relax" : name));
    return this.#answerTo(this.question) ?? { query: "", language: allowed.includes(usual) ? usual : allowed[0] };
  }

  keepAnswer({ query, language }, isRight = false) {
    keep(this.#keyOf(this.question), { query, language, isRight });
    this.#show();
  }

  /** Steps back from the questions, so that the editor holds the draft. */
  leave() {
    keep(`question ${this.#assignment?.title}`, "");
    this.#show();
  }

  #keyOf({ name }) {
    return `answer ${JSON.stringify([this.#assignment.title, name])}`;
  }

  #answerTo(question) {
    return recall(this.#keyOf(question));
  }

  #show() {
    const { question } = this;
    const option = (each) =>
      new Option(`${each.name}${this.#answerTo(each)?.isRight ? " ✓" : ""}`, each.name, false, each === question);
    byId("assignment-title").textContent = this.#assignment?.title ?? "";
    byId("question").replaceChildren(new Option("No question", ""), ...(this.#assignment?.questions ?? []).map(option));
    byId("check").hidden = !question;
    byId("marking-tab").hidden = !question;
    byId("question-text").replaceChildren(...(question ? [...prose(question.text), " ", this.#terms(question)] : []));
  }

  #terms({ points, languages, operators }) {
    const terms = [
      counted(Number(points), "point"),
      languages.length < 5 && `in ${languages.join(" or ")}`,
      operators && `with only ${operators.join(", ")}`,
    ];
    return html("small", {}, terms.filter(Boolean).join(", "));
  }

  /** The file that `relalg grade` reads. */
  #save() {
    const answers = this.#assignment.questions.flatMap((question) => {
      const { query = "", language } = this.#answerTo(question) ?? {};
      return query.trim() === "" ? [] : [[question.name, { language, query }]];
    });
    const saved = { version: answersVersion, assignment: this.#assignment.title, answers: Object.fromEntries(answers) };
    saveAs("answers.json", new Blob([JSON.stringify(saved, null, 2)], { type: "application/json" }));
  }
}

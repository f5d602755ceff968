// An assignment's questions, and the answers so far.

import { byId, counted, html, saveAs } from "./dom.js";
import { keep, recall } from "./storage.js";

const answersVersion = 1;

/** Text in `backticks` is code. */
function prose(text) {
  return text.split(/`([^`]*)`/).map((part, i) => (i % 2 === 1 ? html("code", {}, part) : part));
}

function savedIn(text) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

export class Exercises {
  #assignment;

  /** Of the present question. It is this tab's own, since another tab may replace what is stored. */
  #name;

  /** `chosen` is called when the user picks a question, or none. */
  constructor(chosen) {
    byId("question").addEventListener("change", () => {
      this.#turnTo(byId("question").value);
      chosen();
    });
    byId("save-answers").addEventListener("click", () => this.#save());
  }

  /** As `load` describes it, or undefined. */
  set assignment(assignment) {
    if (assignment?.title !== this.#assignment?.title) {
      this.#name = recall(`question ${assignment?.title}`) ?? assignment?.questions[0]?.name;
    }
    this.#assignment = assignment;
    byId("exercise").hidden = !assignment;
    this.#show();
  }

  /** Undefined unless one is being answered. */
  get question() {
    return this.#assignment?.questions.find((each) => each.name === this.#name);
  }

  /** The answer so far to the present question. A new one is in the `usual` language if that is allowed. */
  answer(usual) {
    const allowed = this.question.languages.map((name) => (name === "calculus" ? "relax" : name));
    return this.#answerTo(this.question) ?? { query: "", language: allowed.includes(usual) ? usual : allowed[0] };
  }

  keepAnswer({ query, language }, isRight = false) {
    keep(this.#keyOf(this.question), { query, language, rightFor: isRight ? this.question.text : null });
    this.#show();
  }

  /** Steps back from the questions, so that the editor holds the draft. */
  leave() {
    this.#turnTo("");
  }

  /** Takes the answers in a saved file, and gives those that they replace. */
  restore(text) {
    const { version, assignment, answers } = savedIn(text);
    if (version !== answersVersion || !answers) {
      throw new Error("This is not a file of answers that this page saved.");
    }
    if (assignment !== this.#assignment?.title) {
      throw new Error(`These answers are to "${assignment}". Open that assignment first.`);
    }
    const answered = this.#assignment.questions.filter(({ name }) => typeof answers[name]?.query === "string");
    const replaced = answered.flatMap((question) => this.#answerTo(question) ?? []);
    for (const question of answered) {
      const { query, language } = answers[question.name];
      keep(this.#keyOf(question), { query, language });
    }
    this.#show();
    return replaced;
  }

  #turnTo(name) {
    this.#name = name;
    keep(`question ${this.#assignment?.title}`, name);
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
    const isRight = (each) => this.#answerTo(each)?.rightFor === each.text;
    const option = (each) =>
      new Option(isRight(each) ? `${each.name} ✓` : each.name, each.name, false, each === question);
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
    const saved = {
      version: answersVersion,
      assignment: this.#assignment.title,
      saved: new Date().toISOString(),
      answers: Object.fromEntries(answers),
    };
    saveAs("answers.json", new Blob([JSON.stringify(saved, null, 2)], { type: "application/json" }));
  }
}

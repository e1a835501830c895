// The selected node and the current step, and the controls that change them.

class View {
  constructor(model) {
    this.model = model;
    this.selected = 0;
    this.step = 0;
    this.outline = new Outline(model, this);
    this.overview = new Overview(model, this);
    this.details = new Details(model, this);
    this.solution = model.solutionEnd();
    byId("solution").disabled = this.solution < 0;
    byId("slider").max = model.steps.length - 1;
    this.#listen();
    this.goTo(0);
  }

  /** Whether the node is yet to be generated at the current step. */
  isFuture(node) {
    const { model } = this;
    if (this.step >= model.steps.length - 1) return false;
    while (model.has(node, Flag.ghost) && model.parent(node) >= 0) node = model.parent(node);
    return model.isSearch ? node >= model.steps[this.step][2] : model.stepOf[node] > this.step;
  }

  goTo(step) {
    this.step = Math.max(0, Math.min(this.model.steps.length - 1, step));
    this.#show(this.model.steps[this.step]?.[1] ?? 0);
  }

  select(node) {
    if (node < 0) return;
    if (this.model.stepOf[node] >= 0) this.step = this.model.stepOf[node];
    this.#show(node);
  }

  /** Goes to the next step that is in one of `lists`, or round to the first. */
  nextCut(lists) {
    const firstAfter = (step) =>
      Math.min(...lists.map((steps) => steps[countUpTo(steps, step)] ?? Infinity));
    const step = [firstAfter(this.step), firstAfter(-1)].find(Number.isFinite);
    if (step !== undefined) this.goTo(step);
  }

  #show(node) {
    const { steps } = this.model;
    this.selected = node;
    this.outline.reveal(node);
    for (const part of [this.outline, this.overview, this.details]) part.draw();
    byId("slider").value = this.step;
    const verb = ["enter", "cut", "goal", "reach"][steps[this.step]?.[0]];
    byId("step").textContent =
      verb ? `step ${numeral(this.step + 1)} of ${numeral(steps.length)}: ${verb}` : "no steps";
  }

  #fold(node) {
    this.outline.toggle(node);
    this.#show(node);
  }

  #foldAll(folded) {
    this.outline.foldAll(folded);
    let node = this.selected;
    while (folded && this.model.parent(node) >= 0) node = this.model.parent(node);
    this.select(node);
  }

  #listen() {
    const move = (rows) => () => this.select(this.outline.neighbour(this.selected, rows));
    const keys = {
      ArrowLeft: () => this.goTo(this.step - 1),
      ArrowRight: () => this.goTo(this.step + 1),
      Home: () => this.goTo(0),
      End: () => this.goTo(Infinity),
      ArrowUp: move(-1),
      ArrowDown: move(1),
      PageUp: move(-20),
      PageDown: move(20),
      " ": () => this.#fold(this.selected),
      Enter: () => this.#fold(this.selected),
      "-": () => this.#foldAll(true),
      "+": () => this.#foldAll(false),
      u: () => this.select(this.model.parent(this.selected)),
      c: () => this.nextCut(this.model.cutSteps),
      s: () => this.select(this.solution),
    };
    addEventListener("keydown", (event) => {
      const action = keys[event.key] ?? keys[event.key.toLowerCase()];
      const pressesButton = event.target.tagName === "BUTTON" && [" ", "Enter"].includes(event.key);
      if (!action || pressesButton || event.ctrlKey || event.altKey || event.metaKey) return;
      event.preventDefault();
      action();
    });
    const buttons = {
      first: "Home", back: "ArrowLeft", forward: "ArrowRight", last: "End", solution: "s",
      "fold-all": "-", "unfold-all": "+",
    };
    for (const [id, key] of Object.entries(buttons)) byId(id).addEventListener("click", keys[key]);
    // After a mouse click, Space is to fold and not to press the same button again.
    addEventListener("click", ({ detail }) => detail > 0 && byId("tree").focus());
    byId("slider").addEventListener("input", ({ target }) => this.goTo(Number(target.value)));
    addEventListener("resize", () => {
      this.overview.resize();
      this.#show(this.selected);
    });
  }
}

{
  const data = JSON.parse(byId("data").textContent);
  document.title = data.title;
  for (const id of ["title", "summary", "warning"]) byId(id).textContent = data[id];
  if (data.nodes.length > 0) new View(new Model(data));
}

// The selected node and the current step, and the controls that change them.

class View {
  static playInterval = 400;

  constructor(model) {
    this.model = model;
    this.selected = 0;
    this.step = 0;
    this.moves = -1; // How far along the solution the selected node is; -1 if it is off it.
    this.history = [];
    this.player = null;
    this.outline = new Outline(model, this);
    this.overview = new Overview(model, this);
    this.details = new Details(model, this);
    for (const button of byId("route").children) button.disabled = model.route.length === 0;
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
    if (node >= 0) this.#jump(node, node === this.selected ? this.moves : undefined);
  }

  /** Selects the node after so many moves of the solution, as far as it has moves. */
  followSolution(moves) {
    const { route } = this.model;
    const within = Math.max(0, Math.min(route.length - 1, moves));
    if (route.length > 0) this.#jump(route[within].node, within);
  }

  /** The solution's next move from the selected node, if it has one. */
  nextOnSolution() {
    return this.moves < 0 ? undefined : this.model.route[this.moves + 1];
  }

  /** Goes to the next step that is in one of `lists`, or round to the first. */
  nextCut(lists) {
    const firstAfter = (step) =>
      Math.min(...lists.map((steps) => steps[countUpTo(steps, step)] ?? Infinity));
    const step = [firstAfter(this.step), firstAfter(-1)].find(Number.isFinite);
    if (step !== undefined) this.goTo(step);
  }

  #jump(node, moves) {
    const { model, selected, step } = this;
    if (node !== selected || moves !== this.moves) this.history.push([selected, this.moves, step]);
    if (model.stepOf[node] >= 0) this.step = model.stepOf[node];
    else if (model.isLate(node)) this.step = model.steps.length - 1;
    this.#show(node, moves);
  }

  #return() {
    if (this.history.length === 0) return;
    const [node, moves, step] = this.history.pop();
    this.step = step;
    this.#show(node, moves);
  }

  /** Past the recorded steps, the solution itself gives the steps. */
  #stepBy(steps) {
    const next = this.step === this.model.steps.length - 1 && steps > 0 && this.nextOnSolution();
    const isLate = this.model.isLate(next ? next.node : this.selected);
    if (isLate && this.moves + steps >= 0) this.followSolution(this.moves + steps);
    else this.goTo(this.step + steps);
  }

  #play() {
    if (this.player) return this.#pause();
    if (!this.nextOnSolution()) this.followSolution(0);
    byId("play").textContent = "Pause";
    this.player = setInterval(() => {
      if (this.nextOnSolution()) this.followSolution(this.moves + 1);
      if (!this.nextOnSolution()) this.#pause();
    }, View.playInterval);
  }

  #pause() {
    clearInterval(this.player);
    this.player = null;
    byId("play").textContent = "Play";
  }

  #show(node, moves = this.model.placeOnRoute[node]) {
    const { steps } = this.model;
    this.selected = node;
    this.moves = moves;
    byId("return").disabled = this.history.length === 0;
    this.outline.reveal(node);
    for (const part of [this.outline, this.overview, this.details]) part.draw();
    byId("slider").value = this.step;
    const verb = ["enter", "cut", "goal", "reach"][steps[this.step]?.[0]];
    const step = `step ${numeral(this.step + 1)} of ${numeral(steps.length)}: ${verb}`;
    const late = `after the ${numeral(steps.length)} steps recorded`;
    byId("step").textContent = this.model.isLate(node) ? late : verb ? step : "no steps";
  }

  #fold(node) {
    this.outline.toggle(node);
    this.#show(node, this.moves);
  }

  /** The way to the selected node stays open. */
  #foldAll(folded) {
    this.outline.foldAll(folded);
    this.#show(this.selected, this.moves);
  }

  #listen() {
    const move = (rows) => () => this.select(this.outline.neighbour(this.selected, rows));
    const keys = {
      ArrowLeft: () => this.#stepBy(-1),
      ArrowRight: () => this.#stepBy(1),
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
      s: () => this.followSolution(Infinity),
      n: () => this.followSolution(this.moves + 1),
      b: () => this.followSolution(this.moves - 1),
      p: () => this.#play(),
      Backspace: () => this.#return(),
    };
    addEventListener("keydown", (event) => {
      const action = keys[event.key] ?? keys[event.key.toLowerCase()];
      const pressesButton = event.target.tagName === "BUTTON" && [" ", "Enter"].includes(event.key);
      if (!action || pressesButton || event.ctrlKey || event.altKey || event.metaKey) return;
      event.preventDefault();
      if (action !== keys.p) this.#pause();
      action();
    });
    const buttons = {
      first: "Home", back: "ArrowLeft", forward: "ArrowRight", last: "End", solution: "s",
      "next-move": "n", "last-move": "b", play: "p", return: "Backspace",
      "fold-all": "-", "unfold-all": "+",
    };
    for (const [id, key] of Object.entries(buttons)) byId(id).addEventListener("click", keys[key]);
    // After a mouse click, Space is to fold and not to press the same button again.
    addEventListener("click", ({ detail }) => detail > 0 && byId("tree").focus());
    byId("slider").addEventListener("input", ({ target }) => this.goTo(Number(target.value)));
    addEventListener("pointerdown", ({ target }) => target.id !== "play" && this.#pause());
    addEventListener("resize", () => {
      this.overview.resize();
      this.#show(this.selected, this.moves);
    });
  }
}

{
  const data = JSON.parse(byId("data").textContent);
  document.title = data.title;
  for (const id of ["title", "summary", "warning"]) byId(id).textContent = data[id];
  if (data.nodes.length > 0) new View(new Model(data));
}

// The selected node and the current step, and the controls that change them.

class View {
  static playInterval = 400;

  constructor(model) {
    this.model = model;
    this.selected = 0;
    this.step = 0;
    this.moves = -1; // How far along the solution the selected node is; -1 if it is off it.
    this.history = [];
    this.isSliding = false;
    this.player = null;
    this.outline = new Outline(model, this);
    this.overview = new (model.data.kind === "map" ? StateMap : Icicle)(model, this);
    this.details = new Details(model, this);
    for (const button of byId("route").children) button.disabled = model.route.length === 0;
    byId("slider").max = model.steps.length - 1;
    this.#listen();
    this.goTo(0, false);
  }

  /** Whether the node is yet to be generated at the current step. */
  isFuture(node) {
    const { model } = this;
    if (this.step >= model.steps.length - 1) return false;
    while (model.has(node, Flag.ghost) && model.parent(node) >= 0) node = model.parent(node);
    return model.isSearch ? node >= model.steps[this.step][2] : model.stepOf[node] > this.step;
  }

  goTo(step, canReturn = true) {
    const within = Math.max(0, Math.min(this.model.steps.length - 1, step));
    const node = this.model.steps[within]?.[1] ?? 0;
    if (canReturn && node !== this.selected) this.#remember();
    this.step = within;
    this.#show(node);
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

  #remember() {
    this.history.push([this.selected, this.moves, this.step]);
  }

  #jump(node, moves = this.model.placeOnRoute[node]) {
    const { model } = this;
    if (node !== this.selected || moves !== this.moves) this.#remember();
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
    this.selected = node;
    this.moves = moves;
    byId("return").disabled = this.history.length === 0;
    this.outline.reveal(node);
    for (const part of [this.outline, this.overview, this.details]) part.draw();
    byId("slider").value = this.step;
    byId("step").textContent = this.#stepInWords();
  }

  /** Steps have their numbers in the whole search, of which a truncated tree has only some. */
  #stepInWords() {
    const { steps, data, isSearch } = this.model;
    const isLate = this.model.isLate(this.selected);
    if (isLate) return `after the ${numeral(steps.length)} steps recorded`;
    if (steps.length === 0) return "no steps";
    const placeOf = (step) => (isSearch ? steps[step]?.[3] ?? -1 : step);
    const place = placeOf(this.step);
    const skipped = place - placeOf(this.step - 1) - 1;
    const all = isSearch ? data.all_events : steps.length;
    const verb = Object.keys(Step)[steps[this.step][0]];
    return `step ${numeral(place + 1)} of ${numeral(all)}: ${verb}` +
      (skipped > 0 ? `, after ${numeral(skipped)} left out` : "");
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
    addEventListener("click", ({ detail }) =>
      detail > 0 && byId("tree").focus({ preventScroll: true }));
    // One drag of the slider is one move to return from.
    byId("slider").addEventListener("input", ({ target }) => {
      if (!this.isSliding) this.#remember();
      this.isSliding = true;
      this.goTo(Number(target.value), false);
    });
    byId("slider").addEventListener("change", () => (this.isSliding = false));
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
  for (const id of ["title", "summary", "warning", "proof"]) byId(id).textContent = data[id];
  if (data.nodes.length > 0) new View(new Model(data));
  else document.querySelector("nav").hidden = true;
}

// The selected node's board and fate, and the cuts so far.

/** How many of the ascending `steps` are at most `step`. */
function countUpTo(steps, step) {
  let [low, high] = [0, steps.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (steps[middle] <= step) low = middle + 1;
    else high = middle;
  }
  return low;
}

function tileElement([glyph, look, fill, ink, outline, isPiece]) {
  const tile = element("span", `tile ${looks[look]}${isPiece ? " piece" : ""}`, glyph);
  if (looks[look] === "gap") return tile;
  // The grid's lines are shadows, and so is what fills them within a piece.
  const joints = sides.filter((_, side) => !(outline & (1 << side))).map((way) => `${way} ${fill}`);
  const boxShadow = [...joints, `0 0 0 1px ${isPiece ? "#374151" : "#cbd0d8"}`].join();
  Object.assign(tile.style, { background: fill, color: ink, boxShadow });
  return tile;
}

class Details {
  static movesListed = 40;

  constructor(model, view) {
    this.model = model;
    this.view = view;
    const { pruners } = model.data;
    byId("cuts-section").hidden = pruners.length === 0;
    this.mostCuts = Math.max(1, ...pruners.map((pruner) => pruner.cuts));
    this.tallies = pruners.flatMap((pruner, index) =>
      pruner.cuts > 0 ? [this.#tally(pruner, index)] : []);
    const idle = pruners.filter((pruner) => pruner.cuts === 0).map((pruner) => pruner.name);
    if (idle.length > 0) byId("idle").textContent = `No cuts by ${idle.join(", ")}.`;
    for (const [name, tile] of model.data.legend) {
      const entry = element("span", "", name);
      entry.prepend(tileElement(tile));
      byId("key").append(entry);
    }
  }

  draw() {
    const { model } = this;
    const node = this.view.selected;
    byId("node").textContent = `Node ${numeral(node)}, depth ${numeral(model.depth[node])}`;
    byId("caption").textContent = model.caption(node);
    this.#drawBoard(node);
    byId("verdict").replaceChildren(...this.#verdict(node));
    byId("path").textContent = this.#path(node);
    byId("path").scrollTop = byId("path").scrollHeight;
    this.#drawMoves(node);
    this.tallies.forEach(({ index, count, fill }) => {
      const all = model.data.pruners[index].cuts;
      const soFar = countUpTo(model.cutSteps[index], this.view.step);
      count.textContent = `${numeral(soFar)} / ${numeral(all)}`;
      fill.style.width = `${(100 * soFar) / Math.max(1, all)}%`;
    });
  }

  #tally(pruner, index) {
    const button = element("button", "");
    button.title = `Go to the next cut by ${pruner.name}. ${pruner.reason}`;
    button.disabled = this.model.cutSteps[index].length === 0;
    button.addEventListener("click", () => this.view.nextCut([this.model.cutSteps[index]]));
    const [count, bar, fill] = ["count", "bar", ""].map((name) => element("span", name));
    bar.style.width = `${(100 * pruner.cuts) / this.mostCuts}%`;
    bar.style.background = pruner.tint;
    fill.style.background = pruner.ink;
    bar.append(fill);
    button.append(element("span", "name", pruner.name), count, bar);
    byId("cuts").append(button);
    return { index, count, fill };
  }

  #drawMoves(node) {
    const { model, view } = this;
    const next = view.nextOnSolution();
    const edges = model.out[node].filter((edge) => edge[1] === next?.node);
    const onSolution = edges.find((edge) => model.move(edge) === next.move) ?? edges[0];
    const pane = byId("moves");
    const hadFocus = pane.contains(document.activeElement);
    const listed = model.out[node].filter((e, i) => i < Details.movesListed || e === onSolution);
    pane.replaceChildren(...listed.map((edge) => {
      const isNext = edge === onSolution;
      const text = `${isNext ? "✓ " : ""}${model.move(edge)} → ${numeral(edge[1])}`;
      const button = element("button", isNext ? "solution" : "", text);
      button.addEventListener("click", () =>
        isNext ? view.followSolution(view.moves + 1) : view.select(edge[1]));
      return button;
    }));
    const successor = pane.querySelector(".solution") ?? pane.firstChild ?? byId("tree");
    if (hadFocus) successor.focus({ preventScroll: true });
  }

  /** As large as fits the stage, beside the caption. */
  #drawBoard(node) {
    const { cols, levels, tiles } = this.model.scene(node);
    const [board, stage] = [byId("board"), byId("stage")];
    board.hidden = tiles.length === 0;
    board.classList.toggle("ghost", this.model.has(node, Flag.ghost));
    board.style.gridTemplateColumns = `repeat(${cols}, auto)`;
    const longest = Math.max(0, ...tiles.map(([glyph]) => [...glyph].length));
    const aspect = Math.max(1, 0.2 + 0.4 * longest);
    const words = byId("caption").offsetHeight + (levels.length > 0 ? 18 : 0);
    const height = ((stage.clientHeight - 16 - words) * cols) / tiles.length - 1;
    const side = Math.min(44, ((stage.clientWidth - 16) / cols - 1) / aspect, height);
    board.style.setProperty("--side", `${Math.max(2, Math.floor(side))}px`);
    const names = levels.map(([name, span]) => {
      const heading = element("span", "level", name);
      heading.style.gridColumn = `span ${span}`;
      return heading;
    });
    board.replaceChildren(...names, ...tiles.map(tileElement));
  }

  #verdict(node) {
    const { model } = this;
    const pruner = model.pruner(node);
    if (pruner) {
      const below = model.weight[node] - 1;
      const saved = `${model.data.truncated ? "at least " : ""}${numeral(below)}`;
      const saving = below === 0 ? "" : ` (saves ${saved} ${below === 1 ? "node" : "nodes"})`;
      return [badge(`Cut by ${pruner.name}`, pruner.ink, pruner.tint), ` ${pruner.reason}`, saving];
    }
    const has = (flag) => model.has(node, flag);
    if (has(Flag.ghost)) return ["Saved by the pruners: only without them is this node generated."];
    const ends = model.out[node].length === 0 && !has(Flag.goal | Flag.unfinished | Flag.exit);
    const waiting = model.isSearch && !has(Flag.entered | Flag.goal);
    const ways = { follow: "the way taken", "best play": "the line of best play" };
    const way = ways[model.data.question] ?? `the ${model.data.route_name}`;
    const toGoal = model.data.to_goal[node];
    const verdict = model.verdict(node);
    return [
      has(Flag.start) && "A start. ",
      verdict && `It is ${verdict} for the player to move. `,
      has(Flag.goal) && (verdict ? "The game is over. " : "A goal. "),
      toGoal > 0 && `${numeral(toGoal)} ${toGoal === 1 ? "step" : "steps"} to a goal. `,
      toGoal < 0 && "Dead: no way leads to a goal. ",
      has(Flag.exit) && "A move leaves the board from here. ",
      has(Flag.solution) && (has(Flag.loop) ? "In the loop. " : `On ${way}. `),
      waiting && "Generated, but the search ended before entering it. ",
      ends && !waiting && (has(Flag.atBound) ? "At the bound. " : "The path ends here. "),
      has(Flag.unfinished) && "Some successors are left out of this page. ",
    ].filter(Boolean);
  }

  #path(node) {
    const { moves } = this.view;
    const path = moves < 0 ? this.model.pathTo(node) : this.model.route.slice(0, moves + 1);
    return path.length < 2 ? "" : `Path: ${path.slice(1).map(({ move }) => move).join(" ")}`;
  }
}


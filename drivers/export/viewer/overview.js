// The whole graph on one canvas: a tree as an icicle chart, or the states as a map.

/** A subclass has `box(node)`, as [x, y, width, height], `paint(pen)` and `nodeAt(x, y)`. */
class Overview {
  static colours = { solution: "#4cb572", loop: "#d08cd8", saved: "#9ca3af40", other: "#9aa6b8" };

  constructor(model, view) {
    this.model = model;
    this.view = view;
    this.canvas = byId("overview");
    this.chart = document.createElement("canvas");
    this.levels = model.depth.reduce((a, b) => Math.max(a, b), 0) + 1;
    this.canvas.addEventListener("click", ({ offsetX, offsetY }) =>
      view.select(this.nodeAt(offsetX * devicePixelRatio, offsetY * devicePixelRatio)));
  }

  /** Paints the chart once, so that a step only has to copy it. */
  resize() {
    for (const canvas of [this.canvas, this.chart]) {
      canvas.width = Math.max(1, this.canvas.clientWidth * devicePixelRatio);
      canvas.height = Math.max(1, this.canvas.clientHeight * devicePixelRatio);
    }
    this.paint(this.chart.getContext("2d"));
  }

  draw() {
    const pen = this.canvas.getContext("2d");
    pen.clearRect(0, 0, this.canvas.width, this.canvas.height);
    pen.drawImage(this.chart, 0, 0);
    const [x, y, width, height] = this.box(this.view.selected);
    pen.strokeStyle = getComputedStyle(this.canvas).color;
    pen.lineWidth = 2 * devicePixelRatio;
    pen.strokeRect(x, y, Math.max(width, 3), Math.max(height, 3));
  }

  /** `kinds` are pairs of a name and a colour, which may repeat. */
  drawLegend(kinds) {
    for (const [name, colour] of new Map(kinds)) {
      const entry = element("span", "", name === "solution" ? this.model.data.route_name : name);
      entry.style.setProperty("--colour", colour);
      byId("legend").append(entry);
    }
  }
}

/** A node is as wide as its subtree, under its parent. */
class Icicle extends Overview {
  constructor(model, view) {
    super(model, view);
    // Only leaves take up width: this counts those ahead of each place in preorder.
    this.leavesBefore = new Int32Array(model.size + 1);
    model.preorder.forEach((node, place) => {
      this.leavesBefore[place + 1] = this.leavesBefore[place] + (model.weight[node] === 1);
    });
    this.drawLegend(Array.from(model.preorder, (node) => this.#kind(node)));
    this.resize();
  }

  paint(pen) {
    const { model } = this;
    for (const solution of [false, true]) {
      for (let node = 0; node < model.size; ++node) {
        if (model.has(node, Flag.solution) !== solution) continue;
        const [x, y, width, height] = this.box(node);
        const slim = (length) => (length > 4 ? length - 1 : solution ? Math.max(length, 2) : length);
        pen.fillStyle = this.#kind(node)[1];
        pen.fillRect(x, y, slim(width), slim(height));
      }
    }
  }

  /** The node's entry in the legend, as [name, colour]. */
  #kind(node) {
    const { model } = this;
    const pruner = model.pruner(node);
    if (pruner) return [`cut by ${pruner.name}`, pruner.ink];
    const verdict = model.verdict(node);
    if (verdict) return [verdict, verdictColours[verdict]];
    const flag = ["loop", "solution", "ghost"].find((name) => model.has(node, Flag[name]));
    const name = flag === "ghost" ? "saved" : flag ?? "other";
    return [name, Overview.colours[name]];
  }

  box(node) {
    const { place, weight, depth, size } = this.model;
    const unit = this.chart.width / this.leavesBefore[size];
    const left = this.leavesBefore[place[node]];
    const right = this.leavesBefore[place[node] + weight[node]];
    const height = this.chart.height / this.levels;
    return [left * unit, depth[node] * height, (right - left) * unit, height];
  }

  nodeAt(x, y) {
    const { model, leavesBefore, chart } = this;
    const leaves = leavesBefore[model.size];
    const leaf = Math.max(0, Math.min(leaves - 1, Math.floor((x / chart.width) * leaves)));
    let node = model.preorder[leavesBefore.indexOf(leaf + 1) - 1];
    const level = Math.max(0, (y / chart.height) * this.levels);
    while (model.depth[node] > level) node = model.parent(node);
    return node;
  }
}

/** A point a state, in a column for each depth, so that a bottleneck is a short column. */
class StateMap extends Overview {
  /** More would take long to paint, and hide one another. */
  static mostEdges = 20_000;

  constructor(model, view) {
    super(model, view);
    const description = "A map of the states, with the steps from the start running rightward";
    Object.assign(this.canvas, { className: "map", ariaLabel: description, title: description });
    // In preorder, the edges that span the graph do not cross.
    this.inColumn = new Int32Array(this.levels);
    this.row = new Int32Array(model.size);
    for (const node of model.preorder) this.row[node] = this.inColumn[model.depth[node]]++;
    this.tallest = this.inColumn.reduce((a, b) => Math.max(a, b));
    // Of a truncated space, the way to a goal is not known.
    const { to_goal: toGoal } = model.data;
    this.distance = toGoal.length > 0 ? toGoal : model.depth;
    this.farthest = this.distance.reduce((a, b) => Math.max(a, b), 0);
    const words = toGoal.length > 0 ? "to a goal" : "from the start";
    const kindOf = (node) => {
      const steps = this.distance[node];
      const end = steps === 0 || steps === this.farthest ? `steps ${words}: ${steps}` : undefined;
      return [model.verdict(node) ?? (steps < 0 ? "dead" : end), this.#colour(node)];
    };
    const kinds = Array.from(model.preorder, kindOf).filter(([name]) => name);
    if (model.route.length > 0) kinds.push(["solution", Overview.colours.solution]);
    this.drawLegend(kinds.sort());
    this.resize();
  }

  /** From yellow through red to blue. */
  #colour(node) {
    const part = this.distance[node] / Math.max(1, this.farthest);
    const shade = part < 0 ? "#b8bec8" : `hsl(${50 - 180 * part} 75% 52%)`;
    return verdictColours[this.model.verdict(node)] ?? shade;
  }

  #centre(node) {
    const depth = this.model.depth[node];
    const { width, height } = this.chart;
    const row = this.row[node] - (this.inColumn[depth] - 1) / 2;
    return [((depth + 0.5) / this.levels) * width, (0.5 + (0.94 * row) / this.tallest) * height];
  }

  box(node) {
    const side = 10 * devicePixelRatio;
    return [...this.#centre(node).map((middle) => middle - side / 2), side, side];
  }

  paint(pen) {
    const { data, route, size } = this.model;
    const stroke = (edges, strokeStyle, width) => {
      Object.assign(pen, { strokeStyle, lineWidth: width * devicePixelRatio });
      for (const [from, to] of edges) {
        pen.beginPath();
        pen.moveTo(...this.#centre(from));
        pen.lineTo(...this.#centre(to));
        pen.stroke();
      }
    };
    if (data.edges.length <= StateMap.mostEdges) stroke(data.edges, "#8892a240", 0.5);
    const side = Math.max(3, Math.min(8, 120 / this.tallest)) * devicePixelRatio;
    for (let node = 0; node < size; ++node) {
      pen.fillStyle = this.#colour(node);
      pen.fillRect(...this.#centre(node).map((middle) => middle - side / 2), side, side);
    }
    const way = route.slice(1).map(({ node }, i) => [route[i].node, node]);
    stroke(way, Overview.colours.solution, 2.5);
  }

  nodeAt(x, y) {
    const away = (node) => {
      const [across, down] = this.#centre(node);
      return Math.hypot(across - x, down - y);
    };
    return this.model.preorder.reduce((best, node) => (away(node) < away(best) ? node : best));
  }
}

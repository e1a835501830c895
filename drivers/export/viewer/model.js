// The graph as a forest, in flat arrays. Nothing recurses, since a tree may be one long path.

const Flag = {
  start: 1, goal: 2, solution: 4, loop: 8, entered: 16, ghost: 32, unfinished: 64, atBound: 128,
  exit: 256, won: 512, lost: 1024, drawn: 2048,
};
const verdictColours = { won: "#1d4ed8", lost: "#c2410c", drawn: "#78716c" };
const Step = { enter: 0, cut: 1, goal: 2, reach: 3 };
/** For each bit of a tile's outline, from the top round to the left: the way to that side. */
const sides = ["0 -1px", "1px 0", "0 1px", "-1px 0"];
const looks = ["floor", "wall", "visited", "head", "loop", "gap"];

class Model {
  constructor(data) {
    this.data = data;
    this.size = data.nodes.length;
    this.isSearch = data.kind === "search";
    this.out = data.nodes.map(() => []);
    for (const edge of data.edges) this.out[edge[0]].push(edge);
    this.#order(this.#span());
    // The solution, as the node after each move. Outside a search tree, it may pass a node twice.
    this.route = this.isSearch ? this.#routeInTree() : this.#givenRoute();
    this.placeOnRoute = new Int32Array(this.size).fill(-1);
    for (let i = this.route.length - 1; i >= 0; --i) this.placeOnRoute[this.route[i].node] = i;

    // For each node, the first step that concerns it; for each pruner, the steps of its cuts.
    this.stepOf = new Int32Array(this.size).fill(-1);
    this.cutSteps = data.pruners.map(() => []);
    this.steps.forEach(([kind, node], step) => {
      if (this.stepOf[node] < 0 || kind === Step.goal) this.stepOf[node] = step;
      if (kind === Step.cut) this.cutSteps[data.nodes[node][1]]?.push(step);
    });
  }

  has(node, flag) { return (this.data.nodes[node][0] & flag) !== 0; }
  verdict(node) { return Object.keys(verdictColours).find((name) => this.has(node, Flag[name])); }
  pruner(node) { return this.data.pruners[this.data.nodes[node][1]]; }
  caption(node) { return this.data.words[this.data.nodes[node][2]]; }
  move(edge) { return this.data.words[edge[2]]; }
  isTreeEdge(edge) { return this.arrival[edge[1]] === edge; }
  parent(node) { return this.arrival[node]?.[0] ?? -1; }

  /**
   * The node's board: its key scene with the node's changes.
   * A tile is [glyph, look, fill, ink, outline, isPiece], as `Paint` has them. Each of the
   * `levels` of a volume, and each gap between them, is [name, columns].
   */
  scene(node) {
    const [, , , key, ...changes] = this.data.nodes[node];
    const [cols, keyTiles, levels] = this.data.keys[key];
    const tiles = [...keyTiles];
    for (let i = 0; i < changes.length; i += 2) tiles[changes[i]] = changes[i + 1];
    return { cols, levels, tiles: tiles.map((tile) => this.data.tiles[tile]) };
  }

  /** Whether the node belongs to the solution, but came after the steps that were recorded. */
  isLate(node) { return this.stepOf[node] < 0 && this.has(node, Flag.solution); }

  /** The way down the tree to `end`, in the form of `route`. */
  pathTo(end) {
    const path = [];
    for (let node = end; node >= 0; node = this.parent(node)) {
      path.push({ node, move: this.arrival[node] && this.move(this.arrival[node]) });
    }
    return path.reverse();
  }

  /** A move off the board stays at the last cell. */
  #givenRoute() {
    let node = this.preorder[0];
    return this.data.route.map(([next, word]) => {
      if (next >= 0) node = next;
      return { node, move: this.data.words[word] };
    });
  }

  #routeInTree() {
    let end = -1;
    for (const node of this.preorder) {
      if (!this.has(node, Flag.solution)) continue;
      if (this.has(node, Flag.goal)) return this.pathTo(node);
      if (end < 0 || this.depth[node] > this.depth[end]) end = node;
    }
    return this.pathTo(end);
  }

  /** For each node of the solution but its start, the edge by which it first comes there. */
  #firstArrivals() {
    const { route } = this.data;
    const arrivals = new Map([[route[0]?.[0], undefined]]);
    for (let i = 1; i < route.length; ++i) {
      const [to, word] = route[i];
      if (arrivals.has(to)) continue;
      const edges = (this.out[route[i - 1][0]] ?? []).filter((edge) => edge[1] === to);
      arrivals.set(to, edges.find((edge) => edge[2] === word) ?? edges[0]);
    }
    return arrivals;
  }

  /**
   * Spans the graph breadth first, except that the solution is one branch. That leaves a search
   * tree as it is. Returns the roots.
   */
  #span() {
    const required = this.#firstArrivals();
    this.arrival = new Array(this.size).fill(null);
    this.depth = new Int32Array(this.size).fill(-1);
    const queue = [];
    const roots = [];
    let next = 0;
    const grow = (seeds) => {
      for (const seed of seeds) {
        this.depth[seed] = 0;
        roots.push(seed);
        queue.push(seed);
      }
      while (next < queue.length) {
        for (const edge of this.out[queue[next++]]) {
          const [from, to] = edge;
          if (this.depth[to] >= 0 || (required.get(to) ?? edge) !== edge) continue;
          this.depth[to] = this.depth[from] + 1;
          this.arrival[to] = edge;
          queue.push(to);
        }
      }
    };
    grow([...this.depth.keys()].filter((node) => this.has(node, Flag.start)));
    for (let node = 0; node < this.size; ++node) if (this.depth[node] < 0) grow([node]);
    this.steps = this.isSearch ? this.data.events : queue.map((node) => [Step.reach, node]);
    return roots;
  }

  /** Lists the nodes in preorder, where a subtree is `weight` nodes from its root's `place`. */
  #order(roots) {
    this.preorder = new Int32Array(this.size);
    this.place = new Int32Array(this.size);
    this.weight = new Int32Array(this.size).fill(1);
    const stack = roots.reverse();
    for (let place = 0; stack.length > 0; ++place) {
      const node = stack.pop();
      this.preorder[place] = node;
      this.place[node] = place;
      for (const edge of [...this.out[node]].reverse()) {
        if (this.isTreeEdge(edge)) stack.push(edge[1]);
      }
    }
    for (const node of [...this.preorder].reverse()) {
      if (this.arrival[node]) this.weight[this.parent(node)] += this.weight[node];
    }
  }
}

/** An element whose text, whatever it holds, stays text. */
function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function badge(text, ink, tint) {
  const made = element("span", "badge", text);
  Object.assign(made.style, { color: ink, background: tint });
  return made;
}

const byId = (id) => document.getElementById(id);
const numeral = (count) => count.toLocaleString("en");


/** What Python sends: see Explorer.spec. */
interface Spec {
  version: number;
  kind: string;
  language: string;
  title: string;
  state: Record<string, unknown>;
  /** JSON text, whose shape each explorer's table.py decides. */
  table: string;
}

/** What the reader has chosen. `live` says whether Python is listening. */
interface State {
  live: boolean;
  get(name: string): ReturnType<JSON["parse"]>;
  set(changes: Record<string, unknown>): void;
}

/** An explorer's script builds its elements once, and returns the function that draws the current state. */
type Build = (root: HTMLElement, table: ReturnType<JSON["parse"]>, state: State, heading: HTMLElement) => () => void;

/** A function among the attributes listens to the event of that name. */
type Attributes = Record<
  string,
  string | number | boolean | null | undefined | ((event: PointerEvent & KeyboardEvent) => unknown)
>;
type Child = Node | string | false | null | undefined | Child[];

type Tick = [value: number, label: string];

interface ChartOptions {
  title: string;
  note?: Child;
  /** The ends of each axis. */
  x?: number[];
  y?: number[];
  /** Whether the x axis is logarithmic. */
  log?: boolean;
  xTicks?: Tick[];
  yTicks?: Tick[];
  xLabel?: string;
  yLabel?: string;
}

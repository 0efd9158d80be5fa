interface Window {
  /** Where JupyterLab looks for each prebuilt extension. */
  _JUPYTERLAB?: Record<string, { init(shared: unknown): void; get(module: string): Promise<() => unknown> }>;
}

import { type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

/** The latest restart. Each waits for the one before it, so that only one server ever runs. */
let restarted = Promise.resolve();

export function activate(context: ExtensionContext): void {
  const restart = () => {
    restarted = restarted.then(deactivate).then(start);
  };
  context.subscriptions.push(
    workspace.onDidGrantWorkspaceTrust(restart),
    workspace.onDidChangeWorkspaceFolders(restart),
    workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("savegraph") && restart()),
  );
  restart();
}

export async function deactivate(): Promise<void> {
  const stopping = client;
  client = undefined;
  // This fails for a server that has ended already.
  await stopping?.dispose().catch(() => {});
}

async function start(): Promise<void> {
  // A workspace can name the command in its settings.
  if (!workspace.isTrusted) {
    return;
  }
  const settings = workspace.getConfiguration("savegraph");
  const path = settings.get("path", "savegraph");
  // On Windows the launcher is a batch file, which only a shell can start.
  const shell = process.platform === "win32";
  client = new LanguageClient(
    "savegraph",
    "Savegraph",
    { command: shell && path.includes(" ") ? `"${path}"` : path, args: ["lsp"], options: { shell } },
    {
      documentSelector: ["file", "untitled"].map((scheme) => ({ language: "savegraph", scheme })),
      initializationOptions: { bases: settings.get("bases"), targets: settings.get("targets") },
    },
  );
  try {
    await client.start();
  } catch (failure) {
    void window.showErrorMessage(`Cannot run "${path} lsp"; check the setting savegraph.path. ${failure}`);
  }
}
